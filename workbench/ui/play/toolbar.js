// What only the browser knows: whether the tools are unfolded, whether this visitor is new to the game, and
// which lessons they have won.

const TOOLS_KEY = "workbench-tools-1";
const recalled = (key) => Boolean(inStorage(() => localStorage.getItem(key)));
const remember = (key, isSo) => inStorage(() => (isSo ? localStorage.setItem(key, "yes") : localStorage.removeItem(key)));

function enhance({root}) {
  let isUnfolded = recalled(TOOLS_KEY), isInitiated = false, greeted;
  const part = (id) => root.querySelector(`#${id}`);
  const won = new Set(); // for a browser that stores nothing

  // It opens after the last lesson, and after the last that was still to win.
  function graduate(dialog, game) {
    const lessons = [...dialog.querySelectorAll("li")], keyOf = (place) => `workbench-lesson-1 ${game} ${place}`;
    const hasWon = (place) => won.has(place) || recalled(keyOf(place));
    const place = Number(dialog.dataset.lesson), isNew = !hasWon(place);
    if (dialog !== greeted) won.add(place), remember(keyOf(place), true);
    const isWhole = lessons.map((lesson, index) => lesson.classList.toggle("won", hasWon(index + 1))).every(Boolean);
    if (dialog !== greeted && (place === lessons.length || (isNew && isWhole))) dialog.showModal();
  }

  function arrange() {
    const toolbar = root.querySelector(".toolbar");
    if (!toolbar) return;
    part("tools").hidden = !isUnfolded;
    part("fold").ariaExpanded = isUnfolded;
    const key = `workbench-initiated-1 ${toolbar.dataset.game}`;
    isInitiated ||= "initiated" in toolbar.dataset || recalled(key);
    if (isInitiated) remember(key, true);
    part("offer")?.toggleAttribute("hidden", isInitiated);
    if (part("graduation")) graduate(part("graduation"), toolbar.dataset.game);
    greeted = part("graduation");
  }

  root.addEventListener("painted", arrange);
  root.addEventListener("click", ({target}) => {
    if (target.id === "fold") remember(TOOLS_KEY, (isUnfolded = !isUnfolded));
    if (target.id === "decline") isInitiated = true;
    // While it is open, the game behind it cannot take the keys.
    if (target.matches("dialog button")) part("graduation").close();
    arrange();
  });
}

// What only the browser knows: whether the tools are unfolded, and whether this visitor is new to the game.

const TOOLS_KEY = "workbench-tools-1";
const recalled = (key) => Boolean(inStorage(() => localStorage.getItem(key)));
const remember = (key, isSo) => inStorage(() => (isSo ? localStorage.setItem(key, "yes") : localStorage.removeItem(key)));

function enhance({root}) {
  let isUnfolded = recalled(TOOLS_KEY), isInitiated = false, greeted;
  const part = (id) => root.querySelector(`#${id}`);

  function arrange() {
    const toolbar = root.querySelector(".toolbar");
    if (!toolbar) return;
    part("tools").hidden = !isUnfolded;
    part("fold").ariaExpanded = isUnfolded;
    const key = `workbench-initiated-1 ${toolbar.dataset.game}`;
    isInitiated ||= "initiated" in toolbar.dataset || recalled(key);
    if (isInitiated) remember(key, true);
    part("offer")?.toggleAttribute("hidden", isInitiated);
    if (part("graduation") !== greeted) (greeted = part("graduation"))?.showModal();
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

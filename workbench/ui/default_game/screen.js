// Keys work at once on a new deal, unless the person is typing or choosing somewhere else.
function enhance({root}) {
  let puzzle;
  root.addEventListener("painted", () => {
    const before = puzzle;
    puzzle = root.querySelector("[data-puzzle]")?.dataset.puzzle ?? puzzle;
    if (puzzle === before) return;
    setTimeout(() => {
      let active = document.activeElement;
      while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
      if (!active || active.matches("body, button:not([role=tab])")) root.focus({preventScroll: true});
    }, 30);
  });
  // Among many moves, any letter or digit starts typing one.
  root.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^[\p{L}\d]$/u.test(event.key) && !event.target.matches("input")) root.querySelector(".typed input")?.focus();
  });
}

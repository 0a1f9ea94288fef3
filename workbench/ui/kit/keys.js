// A play screen takes the keyboard at each deal or rewind, and when it comes into sight, so that its keys
// work with no click first. It leaves alone whoever is typing, or moving about by keyboard.

function claimKeys(root, claim) {
  if (!claim || !root.offsetWidth || root.matches(":focus-within")) return;
  let active = document.activeElement;
  while (active.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  const isInToolbar = active.closest(".surface")?.querySelector("[data-game]");
  // In a notebook, the keys are Jupyter's until the person turns to the game.
  if (!isInToolbar && (document.querySelector(".jp-Notebook") || active.matches("[aria-expanded=true]"))) return;
  if (active.matches("input, select, textarea")) return;
  const askedForDeal = claim.startsWith("deal") && (isInToolbar || active.matches(".surface"));
  if (askedForDeal || !active.matches(":focus-visible")) root.focus({preventScroll: true});
}

function followClaims(root, model) {
  let wasShown = false;
  model.on("claim", () => claimKeys(root, model.claim));
  new ResizeObserver(() => {
    if (!wasShown) claimKeys(root, model.claim);
    wasShown = root.offsetWidth > 0;
  }).observe(root);
}

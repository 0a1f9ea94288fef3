function enhance({root}) {
  // Among many moves, any letter or digit starts typing one.
  root.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^[\p{L}\d]$/u.test(event.key) && !event.target.matches("input")) root.querySelector(".typed input")?.focus();
  });
}

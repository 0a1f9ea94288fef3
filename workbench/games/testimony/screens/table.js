// A card picked with the mouse must not keep the focus, or Enter would put it back instead of submitting.
function enhance({root}) {
  root.addEventListener("click", (event) => {
    if (event.detail && event.target.closest("[data-act=pick]")) root.focus({preventScroll: true});
  });
}

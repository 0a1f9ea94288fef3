// A table of inputs that behaves like a spreadsheet: it reports typing, and takes arrows, Enter, Escape and pasted blocks.

function enhance({root, send}) {
  let timer = null;
  let edited = null; // The text is kept here, since a repaint that was on its way may bring an older one.
  const onCell = (type, handle) => root.addEventListener(type, (event) => event.target.matches("td input") && handle(event, event.target));
  const headerOf = (input) => root.querySelector("thead tr").cells[input.parentElement.cellIndex];
  const report = (action, input, text) =>
    send(action, text, {row: [input.closest("tbody").dataset.row], column: [headerOf(input).dataset.column]});
  const commit = () => {
    clearTimeout(timer);
    if (edited) report("edit", edited.input, edited.text);
    edited = null;
  };

  onCell("focusin", (_, input) => {
    const header = headerOf(input);
    input.textOnArrival = input.value;
    input.spellcheck = false;
    root.querySelector("#hint").textContent = `${header.dataset.label}: ${header.title}`;
    const guide = root.querySelector(`[data-guides="${header.dataset.column}"]`);
    if (guide && !guide.open) {
      guide.open = true;
      input.scrollIntoView({block: "nearest", inline: "nearest"});
    }
  });
  onCell("input", (event, input) => {
    edited = {input, text: input.value};
    if (event.detail === "restored") return commit();
    clearTimeout(timer);
    timer = setTimeout(() => report("type", input, edited.text), TYPING_PAUSE_MS);
  });
  onCell("focusout", commit);
  onCell("keydown", (event, input) => {
    if (event.isComposing) return;
    if (event.key === "Escape" && edited) {
      edited.text = input.value = input.textOnArrival;
      commit();
    }
    const step = {ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1}[event.key];
    if (!step) return;
    event.preventDefault();
    commit();
    const rows = [...root.querySelectorAll("tbody")];
    rows[rows.indexOf(input.closest("tbody")) + step]?.rows[0].cells[input.parentElement.cellIndex].firstChild.focus();
  });
  onCell("paste", (event, input) => {
    const text = event.clipboardData.getData("text/plain").replace(/[\r\n]+$/, "");
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    root.focus({preventScroll: true}); // A repaint leaves the focused cell alone.
    report("paste", input, text);
  });
}

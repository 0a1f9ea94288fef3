// A double click does a thing once. Its second half is dropped wherever it lands, so it cannot answer a
// confirmation or hit the row that moved up. Only a control marked `data-repeats` takes both halves.

const DOUBLE_PRESS_MS = 500;
const DOUBLE_TAP_PIXELS = 24;
const HARMLESS_TO_REPEAT = "[data-repeats], [aria-pressed], [aria-expanded], [role=tab]";

class Presses {
  #last = {timeStamp: -Infinity};
  #sent = {};
  #receipts = 0;
  #touching = false;

  constructor(root) {
    root.addEventListener("pointerdown", (event) => (this.#touching = event.pointerType === "touch"), true);
    root.addEventListener("click", (event) => event.isTrusted && this.#isSecondHalf(event) && event.preventDefault(), true);
    root.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter" && event.target.matches(":is(button, input):not([data-repeats])")) event.preventDefault();
    }, true);
  }

  #isSecondHalf(event) {
    const control = event.target.closest("[data-act], button, a");
    const {timeStamp, x, y, detail} = event, action = control?.dataset.act, last = this.#last;
    this.#last = {timeStamp, x, y, detail, control, action};
    if (!control || (control.matches("[data-repeats]") && action === last.action)) return false;
    const soon = timeStamp - last.timeStamp < DOUBLE_PRESS_MS;
    if (!detail) return soon && !last.detail && control === last.control && Boolean(action); // by keyboard
    // Not every phone counts taps.
    return detail > 1 || (this.#touching && soon && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PIXELS);
  }

  // What to add to the message, or null to drop it: the same press again while the server has yet to take
  // the first, or the same form sent twice running.
  admit(event, control, message) {
    const isForm = event.type === "submit";
    const before = this.#sent, text = JSON.stringify(message);
    if (!isForm && (!event.isTrusted || control.matches(HARMLESS_TO_REPEAT))) return (this.#sent = {});
    if (text === before.text && (before.receipt || (isForm && event.timeStamp - before.time < DOUBLE_PRESS_MS))) return null;
    this.#sent = {text, time: event.timeStamp, receipt: ++this.#receipts};
    return {receipt: this.#receipts};
  }

  received({receipt}) {
    if (receipt === this.#sent.receipt) this.#sent.receipt = 0;
  }
}

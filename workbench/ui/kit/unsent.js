// What a person has typed or marked and not yet sent is kept in the browser's tab, so it outlasts a reload
// and a dropped connection. It is filed under its place: the page, the template and the subject.

const UNSENT_PREFIX = "workbench-unsent-1";
const KEPT_FIELDS = ":is(form :is(input, select, textarea)[name], [data-input]):not([type=file], [type=password], [type=hidden])";

const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
const typedIn = (field) => (isTick(field) ? field.checked : field.value);
const servedIn = (field) => (isTick(field) ? field.served.has("checked") : field.served.get("value") ?? "");
const putIn = (field, value) => (field[isTick(field) ? "checked" : "value"] = value);

function fieldKey(field) {
  const form = [field.form?.getAttribute("id"), field.form?.dataset.submit];
  return [...form, field.id, field.name || field.getAttribute("aria-label"), isTick(field) ? field.value : ""].join("|");
}

class Unsent {
  #root;
  #send;
  #place = "";
  #servedMarks = "";
  // Each draft has the `value`, and the `first` and `latest` values that the server showed under it.
  #kept = {drafts: {}};
  #watched = new Map();

  constructor(root, send) {
    [this.#root, this.#send] = [root, send];
    root.addEventListener("input", ({target}) => this.#place && target.matches(KEPT_FIELDS) && this.#typed(target));
    root.addEventListener("submit", ({target}) => {
      for (const {form, draft} of this.#watched.values()) if (form === target) draft.sent = true;
    });
  }

  // After each repaint. `marks` is JSON text.
  follow({place = "", marks = "{}"}) {
    place &&= `${UNSENT_PREFIX} ${location.pathname} ${place}`;
    this.#forgetSettled();
    if (place !== this.#place) this.#moveTo(place, marks);
    else if (marks !== this.#servedMarks) this.#kept.marks = marks;
    this.#servedMarks = marks;
    this.#store();
    this.#restoreFields();
  }

  #moveTo(place, marks) {
    this.#store();
    for (const field of this.#watched.keys()) putIn(field, servedIn(field));
    this.#watched.clear();
    this.#place = place;
    this.#kept = (place && inStorage((storage) => JSON.parse(storage.getItem(place)))) || {drafts: {}};
    if (this.#kept.marks && this.#kept.marks !== marks) this.#send("restore", "", JSON.parse(this.#kept.marks));
  }

  #typed(field) {
    if (!this.#watched.has(field)) this.#watch(field, {first: servedIn(field), latest: servedIn(field)});
    // Choosing one radio button clears another, which reports nothing.
    for (const [other, {draft}] of this.#watched) if (other === field || isTick(other)) draft.value = typedIn(other);
    this.#watched.get(field).draft.sent = false;
    this.#store();
  }

  #watch(field, draft) {
    const key = fieldKey(field);
    this.#kept.drafts[key] = draft;
    this.#watched.set(field, {key, draft, form: field.closest("form[data-submit]")});
  }

  // A form's field is unsent until the form is. Any other is the server's to keep once it shows it back.
  #forgetSettled() {
    for (const [field, {key, draft, form}] of this.#watched) {
      const present = this.#root.contains(field) && fieldKey(field) === key;
      const taken = present && servedIn(field) === draft.value && (!form || (draft.sent && draft.latest !== draft.value));
      if (present && !taken && typedIn(field) === draft.value) {
        draft.latest = servedIn(field);
        continue;
      }
      this.#watched.delete(field);
      const outOfSight = form && !this.#root.contains(form) && !draft.sent;
      if (!outOfSight) delete this.#kept.drafts[key];
    }
  }

  #restoreFields() {
    if (Object.keys(this.#kept.drafts).length === this.#watched.size) return;
    const restored = [];
    for (const field of this.#root.querySelectorAll(KEPT_FIELDS)) {
      const draft = !this.#watched.has(field) && this.#kept.drafts[fieldKey(field)];
      if (!draft) continue;
      const offered = !field.options || [...field.options].some((option) => option.value === draft.value);
      // Another value than those it was typed over is newer than the draft.
      if (!offered || ![draft.first, draft.latest].includes(servedIn(field))) {
        delete this.#kept.drafts[fieldKey(field)];
        continue;
      }
      this.#watch(field, draft);
      if (typedIn(field) !== draft.value) restored.push(field);
    }
    for (const field of restored) putIn(field, this.#watched.get(field).draft.value);
    for (const field of restored.filter((field) => field.type !== "radio" || field.checked)) {
      for (const type of ["input", "change"]) field.dispatchEvent(new CustomEvent(type, {bubbles: true, detail: "restored"}));
    }
  }

  #store() {
    if (!this.#place) return;
    const empty = !this.#kept.marks && !Object.keys(this.#kept.drafts).length;
    inStorage((storage) => (empty ? storage.removeItem(this.#place) : storage.setItem(this.#place, JSON.stringify(this.#kept))));
  }
}

// A browser may forbid storage, or have none left. The page works on without it.
function inStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

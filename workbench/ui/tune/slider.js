// One setting: a slider with a number, a switch, a choice or a line of words. It enters a value on release, and only
// mentions one on which it rests while dragged.

const REST_MS = 60;
const MOST_DECIMALS = 4;

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function controls({kind, choices}, value, label, enter, mention) {
  if (kind === "switch") {
    return [make("input", {type: "checkbox", checked: value, ariaLabel: label, onchange: (e) => enter(e.target.checked)})];
  }
  if (kind === "choice") {
    const options = choices.map(([choice, text]) => make("option", {value: choice, selected: choice === value}, text));
    return [make("select", {ariaLabel: label, onchange: (e) => enter(e.target.value)}, ...options)];
  }
  if (kind === "text") {
    const line = make("input", {placeholder: "None", autocomplete: "off", ariaLabel: label, onchange: () => enter(line.value)});
    line.setAttribute("list", "suggested");
    return [line, make("datalist", {id: "suggested"}, ...choices.map(([value]) => make("option", {value})))];
  }
  const number = make("input", {className: "number", inputMode: "decimal", ariaLabel: label, onchange: () => enter(number.value)});
  let resting;
  const range = make("input", {
    type: "range", ariaLabel: `${label} slider`,
    oninput() {
      number.value = range.value;
      clearTimeout(resting);
      resting = setTimeout(() => mention(range.value), REST_MS);
    },
    onchange() {
      clearTimeout(resting);
      enter(range.value);
    },
  });
  return [range, number];
}

// A browser moves the thumb to the nearest step within the ends, so both make way for a value that they miss.
function fit(range, {slider: [low, high], step}, value) {
  if (Number.isNaN(value)) value = low; // words that are yet to be refused
  Object.assign(range, {min: Math.min(low, value), max: Math.max(high, value), step, value});
  const decimals = Math.max(...[low, step, value].map((number) => String(number).split(".")[1]?.length ?? 0));
  if (Number(range.value) !== value) Object.assign(range, {step: `1e-${Math.min(decimals, MOST_DECIMALS)}`, value});
}

export function render({model}) {
  const root = make("div", {className: "surface"});
  root.dataset.lmSuppressShortcuts = "true";
  let built = "", typedIn = null;
  const paint = () => {
    const {shape, heading, share, changed, problem} = model.face;
    const isAnotherSetting = built !== JSON.stringify(shape);
    // Leaving the field enters its text for the setting that it was typed for.
    if (isAnotherSetting) typedIn?.blur();
    root.hidden = !shape;
    if (!shape) return;
    if (isAnotherSetting) {
      built = JSON.stringify(shape);
      const enter = (value) => model.send_msg({path: shape.path, value});
      const mention = (value) => model.send_msg({path: shape.path, value, resting: true});
      root.replaceChildren(
        make("h4"),
        make("div", {className: `setting ${shape.kind}`, title: `${shape.description}\n${shape.path}`},
          make("span", {className: "label"}, shape.label), ...controls(shape, model.value, shape.full_label, enter, mention), make("span", {className: "share"})),
        make("p", {className: "help muted small"}, shape.kind === "weight" ? "" : shape.description),
        make("p", {className: "note bad small", role: "alert"}),
      );
      root.dataset.path = shape.path;
      for (const input of root.querySelectorAll("input, select")) input.disabled = shape.locked;
    }
    for (const input of root.querySelectorAll("input, select")) {
      // This may answer an earlier entry, so what the person is typing or sliding is newer.
      if (input === typedIn || input.matches(problem ? ":active" : ":active, [type=range]:focus")) continue;
      // Refused words stay, to be mended.
      if (problem && shape.kind === "text") continue;
      if (input.type === "checkbox") input.checked = model.value;
      else if (input.type === "range") fit(input, shape, Number(model.value));
      // Python takes False and 0 for equal, so a slider that was a switch may still hold a boolean.
      else input.value = typeof model.value === "boolean" ? Number(model.value) : model.value;
    }
    root.querySelector("h4").textContent = heading;
    root.querySelector(".share").textContent = share;
    root.querySelector(".note").textContent = problem;
    root.querySelector(".setting").classList.toggle("changed", changed);
  };
  // The value and the face arrive one after the other.
  const soon = () => setTimeout(paint, 0);
  root.addEventListener("input", ({target}) => (typedIn = target));
  root.addEventListener("change", () => (typedIn = null));
  root.addEventListener("focusout", ({target}) => {
    // Catches up on repaints that passed it by. A number that was just entered waits for its answer.
    if (typedIn || target.type === "range") soon();
    typedIn = null;
  });
  model.on("value", soon);
  model.on("face", soon);
  paint();
  return root;
}

// Shows HTML from the server and reports what the person does with it. `Surface` documents the attributes.
// It uses the kit's other scripts. A look's own script follows this one, and may define `enhance({root, model, send})`.

const TYPING_PAUSE_MS = 250;

// Only what the server changed is touched, so focus, typing, scrolling and open <details> all survive.
function morphChildren(live, served) {
  const wanted = [...served.childNodes];
  const ids = new Set(wanted.map((node) => node.id).filter(Boolean));
  for (const node of [...live.children]) if (node.id && !ids.has(node.id)) node.remove();
  let cursor = live.firstChild;
  for (const next of wanted) {
    let match = cursor;
    while (match && !(match.nodeName === next.nodeName && (match.id || "") === (next.id || ""))) {
      match = next.nodeType === Node.ELEMENT_NODE ? match.nextSibling : null;
    }
    if (!match) {
      live.insertBefore(remembered(next), cursor);
      continue;
    }
    while (cursor !== match) {
      const passed = cursor;
      cursor = cursor.nextSibling;
      if (passed.id) live.append(passed);
      else passed.remove();
    }
    morph(match, next);
    cursor = match.nextSibling;
  }
  while (cursor) {
    const spare = cursor;
    cursor = cursor.nextSibling;
    spare.remove();
  }
}

function servedState(element) {
  const state = new Map([...element.attributes].map(({name, value}) => [name, value]));
  if (element.matches("select, textarea")) state.set("value", element.value);
  return state;
}

function remembered(node) {
  if (node.nodeType === Node.ELEMENT_NODE) {
    for (const element of [node, ...node.querySelectorAll("*")]) element.served = servedState(element);
  }
  return node;
}

function morph(live, next) {
  if (live.nodeType !== Node.ELEMENT_NODE) {
    if (live.nodeValue !== next.nodeValue) live.nodeValue = next.nodeValue;
    return;
  }
  const before = live.served ?? new Map();
  const now = (live.served = servedState(next));
  for (const name of before.keys()) if (!now.has(name)) live.removeAttribute(name);
  for (const [name, value] of now) if (before.get(name) !== value) live.setAttribute(name, value);
  if (!now.has("data-keep")) morphChildren(live, next);
  if (!live.matches("input, select, textarea")) return;
  const reused = before.get("name") !== now.get("name");
  const typing = (now.has("data-input") || live.halfTyped) && live.matches(":focus");
  if (reused || (before.get("value") !== now.get("value") && !typing)) live.value = now.get("value") ?? "";
  if (reused || before.has("checked") !== now.has("checked")) live.checked = now.has("checked");
}

function fieldsIn(scope) {
  const fields = {};
  for (const input of scope.querySelectorAll(":is(input, select, textarea)[name]")) {
    if (!input.matches("[type=checkbox], [type=radio]") || input.checked) (fields[input.name] ??= []).push(input.value);
  }
  return fields;
}

function keyName(event) {
  const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  return event.shiftKey && /^[A-Z]/.test(key) ? `Shift+${key}` : key;
}

function saveFile({name, base64, type}) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const link = Object.assign(document.createElement("a"), {href: URL.createObjectURL(new Blob([bytes], {type})), download: name});
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function uploadFile(input, send) {
  const [file] = input.files;
  const deliver = (content) => send(input.dataset.upload, "", {name: [file.name], ...content});
  if (file.size > Number(input.dataset.largest)) deliver({});
  else Object.assign(new FileReader(), {onload: ({target}) => deliver({base64: [target.result.split(",")[1] ?? ""]})}).readAsDataURL(file);
  input.value = "";
}

function listen(root, send, presses) {
  const told = (element, attribute, value) => [element.dataset[attribute], value, fieldsIn(element.closest("form") ?? root)];
  const report = (...about) => send(...told(...about));
  const press = (event, element, attribute, value) => {
    const message = told(element, attribute, value), extra = presses.admit(event, element, message);
    if (extra) send(...message, extra);
  };
  const valueOf = (input) => (input.type === "checkbox" && !input.checked ? "" : input.value);
  root.addEventListener("click", (event) => {
    if (event.defaultPrevented) return;
    const copier = event.target.closest("[data-copy]");
    if (copier) copyField(root.querySelector(`#${copier.dataset.copy}`), copier);
    const element = event.target.closest("[data-act]");
    if (!element || element.matches(":disabled, [aria-disabled=true]")) return;
    event.preventDefault();
    press(event, element, "act", element.dataset.value ?? "");
  });
  for (const type of ["input", "change", "focusout"]) root.addEventListener(type, ({target}) => (target.halfTyped = type === "input"));
  root.addEventListener("change", ({target}) => target.dataset.change && report(target, "change", valueOf(target)));
  root.addEventListener("change", ({target}) => target.dataset.upload && target.files.length && uploadFile(target, send));
  const reportTyping = (input) => {
    clearTimeout(input.typingTimer);
    input.typingTimer = 0;
    report(input, "input", valueOf(input));
  };
  root.addEventListener("input", ({target}) => {
    if (!target.dataset.input) return;
    clearTimeout(target.typingTimer);
    target.typingTimer = setTimeout(() => reportTyping(target), TYPING_PAUSE_MS);
  });
  root.addEventListener("submit", (event) => {
    if (!event.target.hasAttribute("action")) event.preventDefault();
    // Typing that was reported after the form would look like a new entry.
    for (const input of event.target.elements) if (input.typingTimer) reportTyping(input);
    if (event.target.dataset.submit) press(event, event.target, "submit", event.submitter?.value ?? "");
  });
  root.addEventListener("keydown", (event) => {
    const target = event.composedPath()[0];
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input, select, textarea")) return;
    const key = keyName(event);
    const activates = key === "Enter" || key === "Space";
    if (activates && target.matches(":is(button, a, summary):focus-visible")) return;
    const hotkeys = [...root.querySelectorAll("[data-keys]:not(:disabled)")];
    const element = activates && target.matches("[data-act]:not(button):focus-visible") ? target
      : hotkeys.find((candidate) => candidate.dataset.keys.toUpperCase().split(" ").includes(key.toUpperCase()));
    if (!element) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) element.dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true}));
  });
}

// The clipboard API is missing on plain HTTP, where the older command still works.
async function copyField(field, button) {
  field.select();
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  if (copied || document.execCommand("copy")) button.textContent = "Copied";
}

// An address with a new `step` is a new entry in the browser's history. Back and Forward among those entries go to the
// handler "turn", whose `turn` comes back with each address, so that one which was already on its way is dropped.
function followAddress(model, send) {
  let {step} = model.address, lastTurn = "";
  const show = () => {
    const {query, turn = ""} = model.address;
    if (query && turn === lastTurn) history[model.address.step === step ? "replaceState" : "pushState"](null, "", query);
    step = model.address.step;
  };
  if (step !== undefined) addEventListener("popstate", ({timeStamp}) => send("turn", location.search, {turn: [(lastTurn = String(timeStamp))]}));
  model.on("address", show);
  show();
}

export function render({model, view}) {
  const root = Object.assign(document.createElement("div"), {className: "surface", tabIndex: -1});
  root.dataset.lmSuppressShortcuts = "true";
  const send = (action, value = "", fields = {}, extra = {}) => model.send_msg({action, value: String(value), fields, ...extra});
  const presses = new Presses(root), unsent = new Unsent(root, send), page = view.model.document;
  let filing = {};
  const paint = () => {
    const hadFocus = root.matches(":focus-within");
    const served = Object.assign(document.createElement("template"), {innerHTML: model.html}).content;
    const label = served.querySelector("template[data-place]");
    filing = label?.dataset ?? {};
    label?.remove();
    morphChildren(root, served);
    for (const field of root.querySelectorAll("input[data-link]")) field.value = new URL(field.dataset.link, location.href);
    const focused = root.getRootNode().activeElement;
    if (hadFocus && (!root.contains(focused) || focused.disabled)) root.focus({preventScroll: true});
    root.dispatchEvent(new CustomEvent("painted"));
    if (page.is_idle) unsent.follow(filing);
  };
  const commands = {
    download: saveFile,
    focus: ({selector}) => ((selector && root.querySelector(selector)) || root).focus({preventScroll: true}),
    reveal: ({selector}) => ((selector && root.querySelector(selector)) || root).scrollIntoView({block: "nearest", behavior: prefersStillness() ? "instant" : "smooth"}),
    go: ({address}) => location.assign(address),
  };
  listen(root, send, presses);
  followClaims(root, model);
  celebrateWins(root);
  if (typeof enhance === "function") enhance({root, model, send});
  model.on("html", paint);
  // A frame later, so that HTML which was sent just before the command is in place.
  model.on("msg:custom", (message) => (message.receipt ? presses.received(message) : setTimeout(() => commands[message.command]?.(message), 30)));
  // The server's answers to a page that is still loading get lost.
  if (!page.is_idle) page.idle.connect(() => setTimeout(() => unsent.follow(filing)));
  paint();
  followAddress(model, send);
  return root;
}

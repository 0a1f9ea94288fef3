// Animates what the server decides: the countdown, the stations' progress and the cook's walk.

const CLOCK_SLACK_MS = 150;
const PRESS_MS = 220;
const HURRY_MS = 5000;
const REMEMBER_MS = 250;

function enhance({root, send}) {
  let origin = 0, frame = 0, wasRunning = false, isNew = true;
  const kitchen = () => root.querySelector(".kitchen");
  const running = () => kitchen()?.dataset.mode === "running";

  function draw() {
    cancelAnimationFrame(frame);
    if (!kitchen()) return;
    const now = running() ? performance.now() - origin : Number(kitchen().dataset.clock);
    for (const timer of root.querySelectorAll("[data-until]")) {
      const until = Number(timer.dataset.until), span = until - Number(timer.dataset.from);
      const left = Math.min(Math.max(until - now, 0), span);
      timer.style.setProperty("--left", span ? (left / span).toFixed(3) : 0);
      timer.toggleAttribute("data-low", left < HURRY_MS);
      const label = timer.querySelector("[data-keep]");
      const text = left || !timer.dataset.done ? (left / 1000).toFixed(1) : timer.dataset.done;
      if (label.textContent !== text) label.textContent = text;
    }
    if (running() && root.isConnected) frame = requestAnimationFrame(draw);
  }

  function placeCook() {
    const cook = root.querySelector(".cook"), spot = root.querySelector(".here");
    if (!cook || !spot?.offsetWidth) return;
    const floor = cook.parentElement.getBoundingClientRect(), box = spot.getBoundingClientRect();
    const y = spot.matches(".bin") ? box.bottom - 8 : box.top - cook.offsetHeight + 4;
    cook.style.translate = `${box.left + (box.width - cook.offsetWidth) / 2 - floor.left}px ${y - floor.top}px`;
    requestAnimationFrame(() => cook.toggleAttribute("data-placed", true));
  }

  function leaveIfAway() {
    if (running() && (!document.hasFocus() || !root.matches(":focus-within"))) send("leave");
  }

  // A player may come back in any tab. A designer's new tab is a new game.
  function withClock(use) {
    const {puzzle, designer} = kitchen().dataset;
    inStorage((tab) => use(designer === undefined ? localStorage : tab, `workbench-clock-1 ${puzzle}`));
  }

  function rememberClock() {
    if (!wasRunning || !kitchen() || !root.isConnected) return;
    const {since, clock} = kitchen().dataset, ms = running() ? Math.round(performance.now() - origin) : clock;
    withClock((storage, key) => storage.setItem(key, JSON.stringify({since: [since], ms: [ms]})));
  }

  root.addEventListener("painted", () => {
    if (!kitchen()) return;
    if (isNew) withClock((storage, key) => storage.getItem(key) && send("clock", "", JSON.parse(storage.getItem(key))));
    isNew = false;
    if ("asking" in kitchen().dataset) send("here");
    // Following every repaint would make the countdown jitter with the network.
    const served = performance.now() - Number(kitchen().dataset.clock);
    if (!wasRunning || served < origin || served - origin > CLOCK_SLACK_MS) origin = served;
    rememberClock();
    wasRunning = running();
    draw();
    placeCook();
  });
  root.addEventListener("click", (event) => {
    if (!kitchen()) return;
    // Felt at once, however far away the server is.
    if (!prefersStillness()) event.target.closest("button")?.animate({filter: ["brightness(.8)", "none"]}, PRESS_MS);
    // A clicked button would otherwise keep the focus, and take Space and Enter for itself.
    if (event.detail) root.focus({preventScroll: true});
  });
  root.addEventListener("focusout", () => setTimeout(leaveIfAway, 100));
  setInterval(rememberClock, REMEMBER_MS);
  addEventListener("pagehide", rememberClock);
  new ResizeObserver(placeCook).observe(root);
}

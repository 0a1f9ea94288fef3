// What only a player's browser knows: whether the tab is in sight, where on Earth it is, and how it shares.
function enhance({root, send}) {
  let served = "", skew = 0;
  const readClock = () => send("clock", Intl.DateTimeFormat().resolvedOptions().timeZone ?? "", {minutes: [-new Date().getTimezoneOffset()]});
  const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");

  // The device's clock may be wrong, so it only measures the time since the server last spoke.
  function secondsLeft() {
    const clock = root.querySelector("[data-now]")?.dataset;
    if (!clock) return Infinity;
    if (!served) readClock();
    if (served !== clock.now) [served, skew] = [clock.now, clock.now - Date.now() / 1000];
    const left = Math.max(Math.ceil(clock.next - skew - Date.now() / 1000), 0);
    for (const timer of root.querySelectorAll("[role=timer]")) {
      const days = Math.floor(left / 86400);
      timer.textContent = days > 1 ? `${days} days` : [left / 3600, (left / 60) % 60, left % 60].map(twoDigits).join(":");
    }
    return left;
  }

  setInterval(() => secondsLeft() || readClock(), 1000);
  document.addEventListener("visibilitychange", () => root.querySelector(".banner") && send("presence", document.visibilityState));
  root.addEventListener("click", ({target}) => {
    if (target.closest("[data-share]")) navigator.share({text: root.querySelector("#share").value}).catch(() => {});
  });
  root.addEventListener("painted", () => {
    secondsLeft();
    const line = root.querySelector("#share");
    if (!line) return;
    line.value = `${line.dataset.words}\n${new URL(line.dataset.address, location.href)}`;
    root.querySelector("[data-share]").hidden = !navigator.share;
  });
}

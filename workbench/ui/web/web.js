function enhance({root}) {
  // The server keeps times in UTC, and only the browser knows the visitor's own zone.
  root.addEventListener("painted", () => {
    for (const time of root.querySelectorAll("time[datetime]")) {
      time.textContent = new Date(time.dateTime).toLocaleString([], {dateStyle: "medium", timeStyle: "short"});
    }
  });
  hideUntilChanged(root);
  makeRoomForNotices(root);
  holdDrawerStill(root);
}

// A notice that was hidden comes back when it has something else to say.
function hideUntilChanged(root) {
  const read = new Set();
  const arrange = () => root.querySelectorAll(".notice").forEach((notice) => (notice.hidden = read.has(notice.textContent)));
  root.addEventListener("painted", arrange);
  root.addEventListener("click", ({target}) => target.matches("[data-hides]") && read.add(target.closest(".notice").textContent) && arrange());
}

// Notices lie over the foot of the window. The page grows at its end, so that what they cover can be scrolled to.
function makeRoomForNotices(root) {
  let tallest = 0;
  const observer = new ResizeObserver(([{target}]) => {
    // It never shrinks again, which would move a page that is scrolled to its end.
    document.body.style.paddingBottom = `${(tallest = Math.max(tallest, target.offsetHeight))}px`;
    document.documentElement.style.setProperty("--notices", `${target.offsetHeight}px`);
  });
  root.addEventListener("painted", () => root.querySelectorAll("#notices").forEach((notices) => observer.observe(notices)));
}

// A drawer lists edits as they are made. While the person works on the page below it, it keeps its height.
function holdDrawerStill(root) {
  const drawer = () => root.querySelector(".drawer");
  const isAbove = (event) => event.composedPath().some((node) => node === root || node.matches?.(".masthead, #notices"));
  const hold = (event) => !isAbove(event) && drawer()?.offsetHeight && (drawer().style.height = `${drawer().getBoundingClientRect().height}px`);
  for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, hold, true);
  document.addEventListener("click", (event) => isAbove(event) && drawer()?.style.removeProperty("height"), true);
}

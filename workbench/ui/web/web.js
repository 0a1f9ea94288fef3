// The server keeps times in UTC, and only the browser knows the visitor's own zone.
function enhance({root}) {
  root.addEventListener("painted", () => {
    for (const time of root.querySelectorAll("time[datetime]")) {
      time.textContent = new Date(time.dateTime).toLocaleString([], {dateStyle: "medium", timeStyle: "short"});
    }
  });
}

// Tells the server when the player leaves this tab or their screen goes dark, and when they are back.
function enhance({root, send}) {
  document.addEventListener("visibilitychange", () => root.isConnected && send("presence", document.visibilityState));
}

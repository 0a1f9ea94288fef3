// Confetti falls when a move brings an element marked `data-won`, and not when a link does. It takes no click, and no room.

const CONFETTI_COLOURS = ["--yellow", "--sky", "--green", "--pink", "--orange"];
const CONFETTI_PIECES = 70;
const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function celebrateWins(root) {
  const isWon = () => Boolean(root.querySelector("[data-won]"));
  let isPlaying = false;
  for (const type of ["click", "submit"]) root.addEventListener(type, () => (isPlaying = !isWon()));
  root.addEventListener("painted", () => {
    if (!isPlaying || !isWon()) return;
    isPlaying = false;
    if (!prefersStillness()) throwConfetti();
  });
}

function throwConfetti() {
  const sky = Object.assign(document.createElement("div"), {className: "confetti", ariaHidden: "true"});
  sky.style = "position: fixed; inset: 0; z-index: 100; overflow: hidden; pointer-events: none";
  document.body.append(sky);
  const falls = Array.from({length: CONFETTI_PIECES}, (_, number) => {
    const piece = sky.appendChild(document.createElement("i")), colour = CONFETTI_COLOURS[number % CONFETTI_COLOURS.length];
    piece.style = `position: absolute; top: -20px; left: ${100 * Math.random()}%; width: 9px; height: 14px; border-radius: 2px; background: var(${colour}, gold)`;
    const landing = {translate: `${200 * Math.random() - 100}px 85vh`, rotate: `${4 * Math.random() - 2}turn`, opacity: 0};
    return piece.animate([{opacity: 1, offset: 0.7}, landing], {duration: 1400 + 900 * Math.random(), delay: 500 * Math.random(), easing: "ease-in"}).finished;
  });
  Promise.allSettled(falls).then(() => sky.remove());
}

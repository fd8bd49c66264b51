/** Drawing at most once a frame, however often the state changes. */

/** @type {Set<() => void>} */
const waiting = new Set();

/** @param {() => void} draw */
export function drawSoon(draw) {
  // A hidden tab gets no frames, but its title must still say whose turn it is.
  if (document.hidden) queueMicrotask(drawNow);
  else if (!waiting.size) requestAnimationFrame(drawNow);
  waiting.add(draw);
}

/** For code that measures the page, and so cannot wait for the frame. */
export function drawNow() {
  for (const draw of waiting) {
    waiting.delete(draw);
    draw();
  }
}

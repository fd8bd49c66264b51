/** Cards in flight. Nothing waits for an animation, so the table is right even where none runs. */

import { find } from "../lib/dom.js";
import { drawNow } from "../lib/frame.js";

export const FLIGHT_MS = 220;
const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";

export function still() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden;
}

/** Where a card's picture is: its button may be only a strip of it. @param {Element} element */
export function boxOf(element) {
  return (element.querySelector(":scope > .face") ?? element).getBoundingClientRect();
}

/** @param {DOMRect} from @param {DOMRect} to */
function offset(from, to) {
  return `translate(${to.x + to.width / 2 - from.x - from.width / 2}px, ${to.y + to.height / 2 - from.y - from.height / 2}px)`;
}

/** Brings an element to where it already is. @param {Element} element @param {DOMRect} from @param {number} [delay] */
export function flyIn(element, from, delay = 0) {
  if (still()) return;
  const box = boxOf(element);
  const start = { transform: `${offset(box, from)} scale(${Math.min(from.width / box.width, 1.5)})`, offset: 0 };
  const keyframes = delay
    ? [
        { ...start, opacity: 0 },
        { opacity: 1, offset: 0.2 },
      ]
    : [start];
  element.animate(keyframes, { duration: FLIGHT_MS + (delay ? 80 : 0), delay, easing: EASING, fill: "backwards" });
}

/** A copy of a card's picture that lies exactly over it. @param {Element} card */
function copyInAir(card) {
  const box = boxOf(card);
  const { width, height, transform } = getComputedStyle(card);
  const copy = /** @type {HTMLElement} */ (find(".face", Element, card).cloneNode(true));
  const [left, top] = [box.x + (box.width - parseFloat(width)) / 2, box.y + (box.height - parseFloat(height)) / 2];
  Object.assign(copy.style, { left: `${left}px`, top: `${top}px`, width, height, transform });
  find("#air").append(copy);
  return copy;
}

/** Turns a card onto its edge, and opens the one that `change` puts in its place. @param {string} back @param {string} face selectors @param {() => void} change */
export function turnOver(back, face, change) {
  const card = document.querySelector(back);
  const copy = card && !still() && copyInAir(card);
  change();
  drawNow();
  if (!copy) return;
  /** @param {number} scale @param {number} degrees */
  const pose = (scale, degrees) => ({ transform: `perspective(700px) scale(${scale}) rotateY(${degrees}deg)` });
  const closing = copy.animate([pose(1.2, 0), pose(1.3, 90)], { duration: 150, easing: "ease-in" });
  closing.onfinish = closing.oncancel = () => copy.remove();
  const opening = [
    { ...pose(1.3, -90), offset: 0 },
    { ...pose(1.32, 0), offset: 0.35 },
    { ...pose(1.3, 0), offset: 0.65 },
  ];
  find(face).animate(opening, { duration: 520, delay: 150, fill: "backwards" });
}

/** Sends copies of cards that are about to be removed. @param {Iterable<Element>} cards @param {DOMRect} to @param {number} [scale] */
export function flyAway(cards, to, scale = 0.35) {
  if (still()) return;
  for (const card of cards) {
    const box = boxOf(card);
    const copy = copyInAir(card);
    const keyframes = [
      { opacity: 1, offset: 0.75 },
      { transform: `${offset(box, to)} scale(${scale})`, opacity: 0 },
    ];
    const flight = copy.animate(keyframes, { duration: FLIGHT_MS + 100, easing: "ease-in-out" });
    flight.onfinish = flight.oncancel = () => copy.remove();
  }
}

/** @param {Element} element */
export function shake(element) {
  if (!still()) element.animate({ transform: [0, -5, 5, -3, 0].map((x) => `translateX(${x}px)`) }, 260);
}

/** @param {Element} element */
export function pulse(element) {
  if (!still()) element.animate({ transform: [1, 1.3, 1].map((size) => `scale(${size})`) }, 380);
}

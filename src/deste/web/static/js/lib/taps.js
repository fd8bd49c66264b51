/**
 * A tap does one thing, and only to what was under the finger when it came down. There is no undo, so any other
 * click is dropped before a page sees it:
 *
 * - the second tap of a double tap, wherever it lands. By then a button may have become its opposite, or another card
 *   may lie under the finger. A button that is meant for quick repeats has `data-repeats`;
 * - a click on a control that came under the finger after the press, because the page moved or something closed.
 */

const DOUBLE_TAP_MS = 400;
/** A mouse counts its own clicks, at the speed its owner chose. Past this they are a quick player's next move. */
const DOUBLE_CLICK_MS = 700;
const FINGER_PX = 30;
const CONTROL = "button, summary, a[href]";

/** @param {EventTarget | null} target @param {string} selector */
function closest(target, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/** Whether a tap here does something. A dialog itself is its backdrop. @param {EventTarget | null} target */
function acts(target) {
  if (closest(target, "[data-repeats]")) return false;
  return Boolean(closest(target, "button, summary, [data-tappable]")) || closest(target, "dialog") === target;
}

export function guardTaps() {
  /** @type {MouseEvent | null} */
  let first = null;
  /** @type {Element | null} */
  let pressed = null;
  let byFinger = false;

  /** Safari does not count taps. @param {MouseEvent} event */
  function isSecond({ detail, timeStamp, clientX, clientY }) {
    if (!first || !detail) return false;
    const ms = timeStamp - first.timeStamp;
    const near = Math.hypot(clientX - first.clientX, clientY - first.clientY) < FINGER_PX;
    return byFinger ? near && ms < DOUBLE_TAP_MS : detail > 1 && ms < DOUBLE_CLICK_MS;
  }

  /** A press just beside a control still counts, since phones move such a click onto it. @param {MouseEvent} event */
  function hasStrayed({ detail, target }) {
    const control = closest(target, CONTROL);
    if (!detail || !pressed || !control || control.contains(pressed)) return false;
    return !pressed.getClientRects().length || Boolean(closest(pressed, CONTROL));
  }

  /** @param {PointerEvent} event */
  function onPress({ pointerType, target }) {
    byFinger = pointerType !== "mouse";
    pressed = closest(target, CONTROL) ?? closest(target, "*");
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    if (isSecond(event) || hasStrayed(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      first = acts(event.target) ? event : null;
    }
    pressed = null;
  }

  addEventListener("pointerdown", onPress, true);
  // A list of choices opens on the press, before there is a click to drop.
  addEventListener("mousedown", (event) => isSecond(event) && event.preventDefault(), true);
  addEventListener("click", onClick, true);
}

/** On a slow line people tap again. That does nothing until the first tap's work is done. @param {() => Promise<unknown>} work */
export function oneAtATime(work) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    try {
      await work();
    } finally {
      busy = false;
    }
  };
}

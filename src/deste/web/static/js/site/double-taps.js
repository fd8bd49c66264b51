/**
 * A double tap on a button does one thing. By the second tap the button may have become its opposite, or a dialog may
 * lie under the finger, so that tap is dropped wherever it lands.
 */

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 30;

export function ignoreSecondTaps() {
  /** @type {MouseEvent | null} */
  let first = null;
  let byFinger = false;

  /** A mouse counts its own clicks, at the speed its owner chose. Safari does not count taps. @param {MouseEvent} event */
  function isSecond({ detail, timeStamp, clientX, clientY }) {
    if (!first || !detail) return false;
    const near = Math.hypot(clientX - first.clientX, clientY - first.clientY) < FINGER_PX;
    return detail > 1 || (byFinger && near && timeStamp - first.timeStamp < DOUBLE_TAP_MS);
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    if (isSecond(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      first = event.target instanceof Element && event.target.closest("button, summary") ? event : null;
    }
  }

  addEventListener(
    "pointerdown",
    (event) => {
      byFinger = event.pointerType !== "mouse";
    },
    true,
  );
  // A list of choices opens on the press, before there is a click to drop.
  addEventListener("mousedown", (event) => isSecond(event) && event.preventDefault(), true);
  addEventListener("click", onClick, true);
}

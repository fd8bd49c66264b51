/** A tap on the felt ends the rest after a trick or a hand, and does nothing else. */

import { find } from "../lib/dom.js";
import { mayChooseEarly } from "./automatic.js";

/** @param {import("./page.js").LivePage} page @param {import("../board/animator.js").Animator} animator */
export function setUpSkipping(page, animator) {
  let pressedInRest = false;

  /** @param {MouseEvent} event */
  function onClick(event) {
    const control = event.target instanceof Element ? event.target.closest("button") : null;
    const resting = animator.resting || (event.detail > 0 && pressedInRest);
    if (!resting) return;
    // The cards count as felt while they cannot be played.
    if (control?.closest(".cloth") && (!control.matches(".card") || mayChooseEarly(page))) return;
    event.stopPropagation();
    const { latest } = page.state;
    if (animator.resting && animator.skip() && latest?.table.alone && latest.seat !== null)
      page.connection.send({ type: "skip" });
  }

  for (const area of [find(".cloth"), find("#summary")]) {
    area.dataset.tappable = "";
    area.addEventListener("pointerdown", () => {
      pressedInRest = animator.resting;
    });
    area.addEventListener("click", onClick, true);
  }
}

/** The coach's note at the table: a hint's reason, or a lesson of a first hand. */

import { FirstHand } from "../coach/first-hand.js";
import { actionChips, reasonSentence } from "../coach/reason.js";
import { el, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { arrange, button, keyed, sentence } from "../lib/keyed.js";

/** @typedef {import("../coach/types.js").Hint} Hint */

/** @param {import("./page.js").LivePage} page @returns {(scene: import("../board/types.js").Scene) => void} draws it */
export function setUpCoachNote(page) {
  const note = find("#coach");
  const firstHand = new FirstHand(page.id, () => page.update());
  return (scene) => {
    const { hint, pending } = page.state;
    const lesson = firstHand.current(scene);
    if (hint && hint.turn === scene.turn && !pending) {
      arrange(note, [keyed(hint, () => hintNote(hint, () => page.update({ hint: null })))]);
    } else {
      arrange(note, lesson && !pending ? [keyed([lesson.key, lesson.more], () => lessonNote(lesson, firstHand))] : []);
    }
  };
}

/** @param {Hint} hint @param {() => void} close */
function hintNote({ action, reason }, close) {
  const choice = sentence(t("The expert would choose: {cards}."), { cards: actionChips(action.split(" ")) });
  const words = el("p", {}, el("strong", {}, choice), " ", reason && reasonSentence(reason));
  return el("div", {}, words, el("div", { class: "actions" }, button(t("Got it"), close)));
}

/** @param {{ words: import("../lib/dom.js").Child, more: boolean }} lesson @param {FirstHand} firstHand */
function lessonNote({ words, more }, firstHand) {
  const next = () => {
    firstHand.next();
    // The button is redrawn with the next lesson, and a keyboard should stay on it.
    requestAnimationFrame(() => document.getElementById("next-lesson")?.focus());
  };
  const buttons = [
    button(t("No more tips"), () => firstHand.stop(), { class: "button quiet" }),
    button(more ? t("Next tip") : t("Got it"), next, { id: "next-lesson", class: "button primary" }),
  ];
  return el("div", {}, el("p", {}, words), el("div", { class: "actions" }, buttons));
}

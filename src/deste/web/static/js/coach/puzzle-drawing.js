/** A puzzle's position: the middle, the hand, and all else that the seat knew. */

import { cardName, chip, face, handOrder, RANKS } from "../board/cards.js";
import { el, fill, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { describeRules } from "../lib/rules-text.js";
import { actionChips } from "./reason.js";

/** @typedef {import("./types.js").Question} Question */

/** Seats are named by where they sit. @param {Question} question */
function namer({ seat: own, view, rules }) {
  const players = view.hand_sizes.length;
  /** @param {number} seat */
  return (seat) => {
    const after = (seat - own + players) % players;
    if (after === 0) return t("You");
    if (players === 2) return t("Opponent");
    if (after === 1) return t("Next player");
    if (after === players - 1) return t("Previous player");
    return rules.partners ? t("Partner") : t("Opposite");
  };
}

/** @param {Question} question @param {import("./types.js").GameCoach} coach @param {(action: string) => void} choose */
export function drawPuzzle(question, coach, choose) {
  const name = namer(question);
  const middle = coach.middle(question, name).map(({ card, label }) => {
    const picture = card ? el("div", { role: "img", "aria-label": cardName(card) }, face(card)) : face("back");
    return el("figure", {}, picture, el("figcaption", {}, label));
  });
  find("#task").textContent = coach.task(question);
  fill(find("#middle"), middle.length ? middle : el("p", {}, t("Nothing is on the table.")));
  drawChoices(question, coach, choose);
  const facts = [...coach.facts(question, name), describeRules(question.game, question.rules).join(" · ")];
  fill(
    find("#facts"),
    facts.filter(Boolean).map((fact) => el("li", {}, fact)),
  );
  fill(find("#gone"), cardsGone(question));
  fill(find("#order"), coach.order(question, name));
  find("#history").hidden = !question.history.length;
}

/** A card is tapped in the hand, and any other choice has a button. @param {Question} question @param {import("./types.js").GameCoach} coach @param {(action: string) => void} choose */
function drawChoices({ view, choices }, coach, choose) {
  /** @param {string} action */
  const offering = (action) => ({ type: "button", "data-action": action, onclick: () => choose(action) });
  const cards = [...view.hand].sort(handOrder(coach.groupsBy)).map((card) => {
    const label = { "aria-label": cardName(card) };
    if (choices.includes(card)) return el("button", { ...offering(card), ...label }, face(card));
    return el("div", { role: "img", class: view.pick === 1 ? "barred" : null, ...label }, face(card));
  });
  const others = choices.filter((action) => !view.hand.includes(action));
  fill(find("#puzzle-hand"), cards);
  fill(
    find("#other-choices"),
    others.map((action) => el("button", { ...offering(action), class: "button" }, actionChips(action.split(" ")))),
  );
}

/** The whole deck, with the cards that have been seen struck out. @param {Question} question */
function cardsGone({ view, history, remembered }) {
  const gone = new Set([...remembered, ...history.map(({ card }) => card)]);
  return [..."CDSH"].flatMap((suit) =>
    [...RANKS].map((rank) => {
      const card = rank + suit;
      const drawn = chip(card);
      const place = gone.has(card) ? "gone" : view.hand.includes(card) ? "held" : "unseen";
      const words = { gone: t("Played"), held: t("In your hand"), unseen: t("Unseen") }[place];
      drawn.classList.add(place);
      drawn.setAttribute("aria-label", `${cardName(card)}: ${words}`);
      return drawn;
    }),
  );
}

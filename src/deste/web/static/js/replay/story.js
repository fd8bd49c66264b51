/** How the match went for one seat, in a sentence that tells bad luck from bad play. */

import { sidesOf } from "../board/seating.js";
import { actionChips } from "../coach/reason.js";
import { el } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { sentence } from "../lib/keyed.js";

/**
 * A choice's loss is in points of the lead over the others, so it compares directly with the final gap.
 * @param {{ cost: number, goodCost: number, gap: number, outcome: "won" | "drawn" | "lost" | "forfeited" }} match
 */
export function outcomeText({ cost, goodCost, gap, outcome }) {
  const n = Math.round(cost);
  const price = tn("The choices cost about {n} point.", "The choices cost about {n} points.", n);
  const good = cost <= goodCost;
  if (outcome === "forfeited") return `${t("The match was forfeited.")} ${price}`;
  if (outcome === "won")
    return `${good ? t("A win, and well played.") : t("A win, in spite of some costly choices.")} ${price}`;
  if (outcome === "drawn")
    return `${good ? t("A draw, and well played.") : t("A draw that could have been a win.")} ${price}`;
  if (cost >= gap && !good) return `${t("Lost by {gap}, and better play could have turned it.", { gap })} ${price}`;
  if (good) return `${t("Lost by {gap}, but well played: the cards decided it.", { gap })} ${price}`;
  if (cost >= gap / 2) return `${t("Lost by {gap}, more through the play than through luck.", { gap })} ${price}`;
  return `${t("Lost by {gap}. Even the best choices would probably not have been enough.", { gap })} ${price}`;
}

/** @param {import("./page.js").ReplayPage} page @param {import("./types.js").Review} review @param {number} goodLoss the most that good play loses in a hand */
export function story({ outline, state: { seat, goal } }, review, goodLoss) {
  const { places, scores, forfeits } = outline.result;
  const sides = goal ? sidesOf(goal) : [];
  const drawn = sides.every(([first]) => places[first] === 1);
  const side = sides.find((seats) => seats.includes(seat)) ?? [seat];
  const forfeited = side.some((each) => forfeits.includes(each));
  const text = outcomeText({
    cost: review.total_loss,
    goodCost: goodLoss * outline.hands.length,
    gap: Math.abs(scores[seat] - scores[places.indexOf(1)]),
    outcome: forfeited ? "forfeited" : drawn ? "drawn" : places[seat] === 1 ? "won" : "lost",
  });
  const best = finestChoice(review);
  const values = best && { card: actionChips(best.played), number: best.hand_number };
  return el(
    "span",
    {},
    text,
    " ",
    values && sentence(t("{card} in hand {number} was a hard choice, made well."), values),
  );
}

/** Of the choices that were praised, the one furthest ahead of the next option. @param {import("./types.js").Review} review */
export function finestChoice({ choices }) {
  /** @param {import("./types.js").Judgement} judgement */
  const lead = ({ options }) => options[0].points - options[1].points;
  return choices.filter(({ praise }) => praise).sort((a, b) => lead(b) - lead(a))[0];
}

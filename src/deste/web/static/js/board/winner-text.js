/** Who won and why, in words. A seat counts as its first holder's. */

import { t, tn } from "../lib/i18n.js";
import { withFirstHolders } from "./first-holders.js";
import { seatNames, sidesOf } from "./seating.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Result} Result */

/** @param {Scene} scene @param {Result} result */
export function firstPlaced(scene, { places }) {
  const sides = sidesOf(scene).filter((side) => side.some((seat) => places[seat] === 1));
  return { sides, seats: sides.flat().filter((seat) => places[seat] === 1) };
}

/** @param {Scene} scene @param {Result} result */
export function winnerText(scene, result) {
  const { sides, seats } = firstPlaced(scene, result);
  if (sides.length === sidesOf(scene).length) return t("A draw");
  if (scene.seat !== null && seats.includes(scene.seat))
    return sides.length > 1 ? t("You share the win") : t("You win!");
  const names = seatNames(withFirstHolders(scene), seats);
  return seats.length > 1 ? t("Winners: {names}", { names }) : t("{name} wins", { name: names });
}

/** Whether someone who was ahead on points lost by leaving. @param {Result} result */
function wonByForfeit({ winners, places }) {
  return winners.some((seat) => places[seat] !== 1);
}

/** Results that an earlier version stored may call a leaver's lead a mars. @param {Result} result */
export function isMars(result) {
  return result.mars && !wonByForfeit(result);
}

/** @param {Scene} scene @param {Result} result */
export function reasonText(scene, result) {
  const { scores, forfeits } = result;
  const named = withFirstHolders(scene);
  if (wonByForfeit(result)) return t("By forfeit: {names} left the match.", { names: seatNames(named, forfeits) });
  const best = scores[result.winners[0]];
  const others = scores.filter((score) => score !== best);
  if (!others.length) return tn("Level on {n} point.", "Level on {n} points.", best);
  const lead = Math.min(...others.map((score) => Math.abs(score - best)));
  const { target, hands } = scene.table.rules;
  if (hands || !target)
    return tn("Ahead by {n} point after the last card.", "Ahead by {n} points after the last card.", lead);
  if (best > others[0])
    return tn("Reached {target} with a lead of {n} point.", "Reached {target} with a lead of {n} points.", lead, {
      target,
    });
  const name = seatNames(named, [scores.indexOf(Math.max(...scores))]);
  return tn(
    "The lowest score, by {n} point, when {name} reached {target}.",
    "The lowest score, by {n} points, when {name} reached {target}.",
    lead,
    { name, target },
  );
}

/** Who won, in words. */

import { t } from "../lib/i18n.js";
import { seatNames, sidesOf } from "./seating.js";

/** @param {import("./types.js").Scene} scene @param {import("./types.js").Result} result */
export function winnerText(scene, { places }) {
  const first = sidesOf(scene).filter((side) => side.some((seat) => places[seat] === 1));
  if (first.length === sidesOf(scene).length) return t("A draw");
  const winners = first.flat().filter((seat) => places[seat] === 1);
  if (scene.seat !== null && winners.includes(scene.seat))
    return first.length > 1 ? t("You share the win") : t("You win!");
  const names = seatNames(scene, winners);
  return winners.length > 1 ? t("Winners: {names}", { names }) : t("{name} wins", { name: names });
}

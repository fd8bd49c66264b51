/** How long a match is, and how far it has come. */

import { t } from "../lib/i18n.js";

/** @param {import("./types.js").Scene} scene */
export function hasManyHands({ table: { rules } }) {
  return rules.hands ? rules.hands > 1 : rules.target > 0;
}

/** Such as "Hand 2", or "Hand 2 of 4" in a match of a set length. @param {import("./types.js").InPlay} scene */
export function handTitle({ table: { rules }, view: { hand_number: number } }) {
  return rules.hands ? t("Hand {number} of {total}", { number, total: rules.hands }) : t("Hand {number}", { number });
}

/** The quick phrases of chat. They are stored by key, so that each reader sees them in their own language. */

import { t } from "./i18n.js";

/** @type {Record<string, string>} */
export const PHRASES = {
  hello: t("Hello!"),
  good_luck: t("Good luck!"),
  well_played: t("Well played!"),
  thanks: t("Thanks!"),
  oops: t("Oops!"),
  your_turn: t("Your turn!"),
  good_game: t("Good game!"),
  one_more: t("One more?"),
};

/** @param {string} line a phrase's key, or what someone typed */
export function phraseOrText(line) {
  return Object.keys(PHRASES).includes(line) ? PHRASES[line] : line;
}

/** The fairness check's findings in words. */

import { el, fill, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { savedCommitment } from "../lib/saved-commitments.js";
import { checkFairness } from "./deal-check.js";

/** For each finding: when it holds, when it fails, and when it cannot be known. */
const WORDS = {
  secret: [t("The secret matches the record's commitment."), t("The secret does not match the record's commitment.")],
  decks: [
    t("Every deck is the shuffle that the secret and the players' random numbers give."),
    t("A deck is not the shuffle that the secret and the players' random numbers give."),
  ],
  hands: [t("Every hand was dealt from those decks."), t("A hand was not dealt from those decks.")],
  commitment: [
    t("This browser saw the same commitment at the table."),
    t("This browser saw a different commitment at the table."),
    t("This browser was not at the table, so it cannot confirm the commitment."),
  ],
  entropy: [
    t("The random number that this browser sent is in the shuffle."),
    t("The random number that this browser sent is not in the shuffle."),
    t("This browser added no random number to the shuffle."),
  ],
};

/** @param {string} tableId @param {import("./deal-check.js").MatchRecord} record @param {import("./types.js").Frame[]} frames */
export async function drawFairness(tableId, record, frames) {
  const findings = await checkFairness(record, frames, savedCommitment(tableId));
  const items = Object.entries(findings).map(([name, holds]) => {
    const which = holds === null ? 2 : Number(!holds);
    const attributes = { "data-check": name, "data-outcome": ["passed", "failed", "unknown"][which] };
    const mark = icon(/** @type {const} */ (["check", "close", "dash"])[which]);
    return el("li", attributes, mark, WORDS[/** @type {keyof typeof WORDS} */ (name)][which]);
  });
  const failed = Object.values(findings).includes(false);
  fill(
    find("#findings"),
    el(
      "p",
      { id: "verdict", "data-outcome": failed ? "failed" : "passed" },
      failed ? t("The check failed") : t("The deals check out"),
    ),
    el("ul", {}, items),
  );
  fill(find("#fair-commitment"), record.commitment);
  fill(find("#fair-secret"), record.secret);
}

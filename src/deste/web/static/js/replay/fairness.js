/** The fairness check's findings in words. */

import { el, fill, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { savedCommitment } from "../lib/saved-commitments.js";
import { checkFairness } from "./deal-check.js";

/** For each finding: when it holds, when it does not, and when it cannot be known. */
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
    t(
      "This browser's random number is not in the shuffle. That is as it should be if you opened the table on another device first. If you did not, nothing here shows that the operator did not choose the decks.",
    ),
    t("This browser added no random number to the shuffle."),
  ],
};

/** @type {Record<string, { outcome: string, mark: import("../lib/icons.js").IconName, words: number }>} */
const OUTCOMES = {
  true: { outcome: "passed", mark: "check", words: 0 },
  false: { outcome: "failed", mark: "close", words: 1 },
  unused: { outcome: "unknown", mark: "dash", words: 1 },
  null: { outcome: "unknown", mark: "dash", words: 2 },
};

/** @param {string} tableId @param {import("./deal-check.js").MatchRecord} record @param {import("./types.js").Frame[]} frames */
export async function drawFairness(tableId, record, frames) {
  const findings = await checkFairness(record, frames, savedCommitment(tableId));
  const items = Object.entries(findings).map(([name, holds]) => {
    const { outcome, mark, words } = OUTCOMES[String(holds)];
    const text = WORDS[/** @type {keyof typeof WORDS} */ (name)][words];
    return el("li", { "data-check": name, "data-outcome": outcome }, icon(mark), text);
  });
  const failed = Object.values(findings).includes(false);
  const passed =
    findings.entropy === "unused"
      ? t("The deals check out, without this browser's random number")
      : t("The deals check out");
  fill(
    find("#findings"),
    el("p", { id: "verdict", "data-outcome": failed ? "failed" : "passed" }, failed ? t("The check failed") : passed),
    el("ul", {}, items),
  );
  fill(find("#fair-commitment"), record.commitment);
  fill(find("#fair-secret"), record.secret);
}

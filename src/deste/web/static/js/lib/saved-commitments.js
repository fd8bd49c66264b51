/** What this browser saw and sent before the cards were dealt, kept for the check after the match. */

import { toHex } from "./sha256.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} SavedCommitment
 * @property {string} table
 * @property {string} commitment the first one seen, which nothing replaces
 * @property {string} [entropy]
 * @property {boolean} [played] the player still had their seat when the match began, so their entropy must count
 */

const MOST_TABLES = 300;

/** @returns {SavedCommitment[]} */
function all() {
  return recall("witness", []);
}

/** @param {string} table */
export function savedCommitment(table) {
  return all().find((each) => each.table === table);
}

/** @param {SavedCommitment} saved */
function keep(saved) {
  remember("witness", [...all().filter(({ table }) => table !== saved.table), saved].slice(-MOST_TABLES));
  return saved;
}

/** @param {string} table @param {import("../board/types.js").State} state */
export function saveCommitment(table, { status, commitment, seat }) {
  // A commitment that is first seen after the match binds nobody.
  if (status === "over" || status === "closed") return;
  const saved = savedCommitment(table) ?? keep({ table, commitment });
  if (status !== "waiting" && seat !== null && !saved.played) keep({ ...saved, played: true });
}

/** The same for every tab and every try, because a player's first entropy stands. @param {string} table */
export function entropyFor(table) {
  const saved = savedCommitment(table);
  if (!saved) throw new Error("Entropy must be made after the commitment is seen");
  const entropy = saved.entropy ?? toHex(crypto.getRandomValues(new Uint8Array(16)));
  keep({ ...saved, entropy });
  return entropy;
}

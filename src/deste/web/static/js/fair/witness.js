/** What this browser saw and sent before the cards were dealt, kept for the check after the match. */

import { recall, remember } from "../table/storage.js";
import { toHex } from "./sha256.js";

/**
 * @typedef {object} Testimony
 * @property {string} table
 * @property {string} commitment the first one seen, which nothing replaces
 * @property {string} [entropy]
 * @property {boolean} [played] the player still had their seat when the match began, so their entropy must count
 */

const MOST_TABLES = 300;

/** @returns {Testimony[]} */
function all() {
  return recall("witness", []);
}

/** @param {string} table */
export function testimonyOf(table) {
  return all().find((each) => each.table === table);
}

/** @param {Testimony} testimony */
function keep(testimony) {
  remember("witness", [...all().filter(({ table }) => table !== testimony.table), testimony].slice(-MOST_TABLES));
  return testimony;
}

/** @param {string} table @param {import("../table/types.js").State} state */
export function witness(table, { status, commitment, seat }) {
  // A commitment that is first seen after the match binds nobody.
  if (status === "over" || status === "closed") return;
  const testimony = testimonyOf(table) ?? keep({ table, commitment });
  if (status !== "waiting" && seat !== null && !testimony.played) keep({ ...testimony, played: true });
}

/** The same for every tab and every try, because a player's first entropy stands. @param {string} table */
export function entropyFor(table) {
  const testimony = testimonyOf(table);
  if (!testimony) throw new Error("Entropy must be made after the commitment is seen");
  const entropy = testimony.entropy ?? toHex(crypto.getRandomValues(new Uint8Array(16)));
  keep({ ...testimony, entropy });
  return entropy;
}

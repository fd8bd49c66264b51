/** Tells the server that the player is here, with entropy made after the commitment was seen. */

import { hasCompany, isFull, ownSeat } from "../board/seating.js";
import { entropyFor, saveCommitment } from "../lib/saved-commitments.js";

/** @typedef {import("./page.js").LivePage} LivePage */
/** @typedef {import("../board/types.js").Scene} Scene */

/** Among friends, with nothing at stake. @param {Scene} scene */
function isCasual({ table }) {
  return !table.listed && !table.rated && !table.owner;
}

/**
 * Friends at a table of partners need time to choose sides, so their host starts the match.
 * @param {Scene} scene @returns {number | null} the host's seat, until they have done so
 */
export function starter(scene) {
  const { table, seats } = scene;
  const host = seats.findIndex((sitter) => sitter.kind === "person" && sitter.id === table.host && !sitter.ready);
  return table.rules.partners && isCasual(scene) && hasCompany(seats) && host >= 0 ? host : null;
}

/** @param {LivePage} page */
export function sendReady(page) {
  const entropy = page.state.latest?.table.shared_decks ? undefined : entropyFor(page.id);
  page.connection.send({ type: "ready", entropy });
}

/**
 * Being ready cannot be taken back, so it is said only when the match could begin. Otherwise it would begin later
 * without someone who has gone since, or before a new host has chosen partners.
 * @param {LivePage} page @param {Scene} scene
 */
function couldBegin({ state: { online } }, scene) {
  if (!isFull(scene.seats) || starter(scene) !== null) return false;
  if (scene.table.owner) return true;
  // Among strangers or for a rating, being ready means being at the screen when the table fills.
  if (!isCasual(scene)) return !document.hidden;
  return scene.seats.every((sitter, seat) => sitter.kind !== "person" || seat === scene.seat || online?.[seat]);
}

/** @param {LivePage} page */
export function reportReady(page) {
  const { latest: state } = page.state;
  if (!state) return;
  saveCommitment(page.id, state);
  if (state.status === "waiting" && ownSeat(state)?.ready === false && couldBegin(page, state)) sendReady(page);
}

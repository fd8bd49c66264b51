/** Tells the server that the player is here, with entropy made after the commitment was seen. */

import { hasCompany, isFull, ownSeat } from "../board/seating.js";
import { entropyFor, saveCommitment } from "../lib/saved-commitments.js";

/** @typedef {import("./page.js").LivePage} LivePage */
/** @typedef {import("../board/types.js").Scene} Scene */

/** Friends at a table of partners need time to choose sides, so their host starts the match. @param {Scene} scene */
export function startsByHand(scene) {
  const { table, seats } = scene;
  const company = hasCompany(seats);
  return Boolean(table.rules.partners) && !table.listed && !table.rated && company && ownSeat(scene)?.id === table.host;
}

/** @param {LivePage} page */
export function sendReady(page) {
  page.connection.send({ type: "ready", entropy: entropyFor(page.id) });
}

/** @param {LivePage} page */
export function reportReady(page) {
  const { latest: state } = page.state;
  if (!state) return;
  saveCommitment(page.id, state);
  if (state.status !== "waiting" || ownSeat(state)?.ready !== false || startsByHand(state)) return;
  // Among strangers or for a rating, being ready means being at the screen when the table fills.
  const casual = !state.table.listed && !state.table.rated;
  if (casual || (isFull(state.seats) && !document.hidden)) sendReady(page);
}

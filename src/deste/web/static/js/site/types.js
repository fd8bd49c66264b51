/** What the API sends to these pages. */

/** @typedef {{ id: string, name: string | null, guest: boolean, bot?: boolean }} Person A deleted player has no name. */

/**
 * @typedef {{ kind: "open" }
 *   | { kind: "bot", level: string, persona?: number, first?: Person }
 *   | (Person & { kind: "person", rating?: number | null })} Seat
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string} game
 * @property {string} status
 * @property {import("../lib/games.js").Rules} rules
 * @property {boolean} rated
 * @property {boolean} listed
 * @property {number} turn_seconds
 * @property {Seat[]} seats
 * @property {Person | null} [opened_by] in the staff's list, for a table of bots alone
 */

/**
 * @typedef {object} Match
 * @property {string | null} id null for someone else's unlisted match
 * @property {string} game
 * @property {import("../lib/games.js").Rules} rules
 * @property {boolean} listed
 * @property {boolean} rated
 * @property {number} finished_at
 * @property {boolean} mars
 * @property {boolean} void an administrator gave back the points that it moved
 * @property {number} seat
 * @property {number} place
 * @property {number | null} rating_change
 * @property {(Seat & { score: number, place: number })[]} seats
 */

export {};

/** Everything that the live table knows, and the one way to change it. */

import { find } from "../lib/dom.js";

export const tableId = find("#felt").dataset.table ?? "";
export const tablePath = `/api/tables/${encodeURIComponent(tableId)}`;

/**
 * @typedef {object} Store
 * @property {import("../board/types.js").State | null} state the newest from the server
 * @property {number} receivedAt when that came, by `Date.now()`, which runs on while a phone sleeps
 * @property {import("../board/types.js").Scene | null} scene what is drawn, which trails `state` during an animation
 * @property {{ cards: string[], turn: number } | null} pending sent, and shown as played until the server answers
 * @property {string[]} selected
 * @property {string[]} hinted
 * @property {"connecting" | "open" | "lost"} connection
 * @property {import("../board/types.js").Person | null} player
 * @property {boolean} freeText
 * @property {boolean[] | undefined} online
 * @property {number} spectators
 */

/** @type {Store} */
const current = {
  state: null,
  receivedAt: 0,
  scene: null,
  pending: null,
  selected: [],
  hinted: [],
  connection: "connecting",
  player: null,
  freeText: false,
  online: undefined,
  spectators: 0,
};

/** @type {Readonly<Store>} */
export const store = current;
/** @type {(changes: Partial<Store>) => void} */
let listener = () => {};

/** @param {typeof listener} render */
export function onChange(render) {
  listener = render;
}

/** @param {Partial<Store>} changes */
export function update(changes) {
  Object.assign(current, changes);
  listener(changes);
}

/** Everything that the live table knows, and the one way to change it. Every part of the page is given this. */

import { tell } from "../board/notices.js";
import { tablePath } from "../lib/api.js";
import { drawSoon } from "../lib/frame.js";
import { t } from "../lib/i18n.js";
import { Connection } from "./connection.js";

/**
 * @typedef {object} PageState
 * @property {import("../board/types.js").State | null} latest the newest state from the server
 * @property {number} receivedAt when that came, by `Date.now()`, which runs on while a phone sleeps
 * @property {import("../board/types.js").Scene | null} scene what is drawn, which trails `latest` during an animation
 * @property {{ cards: string[], turn: number } | null} pending sent, and shown as played until the server answers
 * @property {string[]} selected
 * @property {string[]} hinted
 * @property {"connecting" | "open" | "lost"} connection
 * @property {import("../board/types.js").Person | null} player
 * @property {boolean} freeText
 * @property {boolean[] | undefined} online
 * @property {number} spectators
 * @property {import("./chat.js").Line[]} lines
 * @property {string[]} blocked ids. The server filters what comes after a block; this hides what had already arrived
 */

export class LivePage {
  /** @type {Readonly<PageState>} */
  state = {
    latest: null,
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
    lines: [],
    blocked: [],
  };
  #draw;

  /** @param {string} id @param {{ draw: () => void, receive: (message: any) => void }} handlers */
  constructor(id, { draw, receive }) {
    this.id = id;
    this.path = tablePath(id);
    this.#draw = draw;
    this.connection = new Connection(this.path, receive, () => this.update({ connection: "lost", pending: null }));
  }

  /** Changes the state, and draws it in the next frame. @param {Partial<PageState>} [changes] */
  update(changes) {
    this.state = { ...this.state, ...changes };
    drawSoon(this.#draw);
  }

  /** Sends a message, or says why it cannot. @param {import("./connection.js").Message} message */
  request(message) {
    const sent = this.connection.send(message);
    if (!sent) tell(t("Not connected. Try again in a moment."));
    return sent;
  }
}

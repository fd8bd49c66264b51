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
 * @property {{ cards: string[], call: string | null, turn: number } | null} pending sent, and shown as played until the server answers
 * @property {string | null} calling the call whose switch is on, so that the next card tapped makes it
 * @property {string[]} selected
 * @property {{ card: string, turn: number } | null} chosen before the turn that it is for
 * @property {import("../coach/types.js").Hint | null} hint the latest, which is shown during its turn
 * @property {string[]} hinted
 * @property {"connecting" | "open" | "lost"} connection
 * @property {import("../board/types.js").Person | null} player
 * @property {boolean} freeText
 * @property {string} saying a typed line that was sent and has not come back yet
 * @property {boolean[] | undefined} online
 * @property {Record<string, number>} offlineSince by a seated person's id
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
    calling: null,
    selected: [],
    chosen: null,
    hint: null,
    hinted: [],
    connection: "connecting",
    player: null,
    freeText: false,
    saying: "",
    online: undefined,
    offlineSince: {},
    spectators: 0,
    lines: [],
    blocked: [],
  };
  #draw;
  /** The last request, with the position that it was made in, until the server refuses it. */
  #asked = "";

  /** @param {string} id @param {{ draw: () => void, receive: (message: any) => void, lose: () => void }} handlers */
  constructor(id, { draw, receive, lose }) {
    this.id = id;
    this.path = tablePath(id);
    this.#draw = draw;
    this.connection = new Connection(
      this.path,
      (message) => {
        if (message.type === "error" || message.type === "hello") this.#asked = "";
        receive(message);
      },
      lose,
    );
  }

  /** Changes the state, and draws it in the next frame. @param {Partial<PageState>} [changes] */
  update(changes) {
    this.state = { ...this.state, ...changes };
    drawSoon(this.#draw);
  }

  /**
   * Sends a message, or says why it cannot. On a slow line people tap again, and a second swap would undo the first,
   * so the same request is not sent twice in one position.
   * @param {import("./connection.js").Message} message
   */
  request(message) {
    const asked = JSON.stringify([this.state.latest?.seq, message]);
    if (asked === this.#asked && this.state.connection === "open") return true;
    const sent = this.connection.send(message);
    if (sent && message.type !== "chat") this.#asked = asked;
    if (!sent) tell(t("Not connected. Try again in a moment."));
    return sent;
  }
}

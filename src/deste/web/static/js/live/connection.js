/** The table's socket, which mends itself. */

import { url } from "../lib/urls.js";

/** @typedef {{ type: string } & Record<string, unknown>} Message */

const PING_EVERY_MS = 15_000;
const ANSWER_WITHIN_MS = 5000;
const MOST_DELAY_MS = 8000;
const [NO_SUCH_TABLE, SIGNED_OUT, NOT_YET, TOO_MANY] = [4404, 4401, 4403, 1013];

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #retry = 0;
  #watchdog = 0;
  #ended = false;
  #url;
  #receive;
  #onLost;

  /** @param {string} tablePath @param {(message: any) => void} receive @param {() => void} onLost */
  constructor(tablePath, receive, onLost) {
    this.#url = `${location.origin.replace("http", "ws")}${url(tablePath)}/socket?social=1`;
    this.#receive = receive;
    this.#onLost = onLost;
    this.reconnect();
    setInterval(() => this.#socket && this.#probe(), PING_EVERY_MS);
    // A phone that wakes may hold a socket that looks open and is dead.
    for (const sign of ["online", "pageshow"]) addEventListener(sign, () => this.#probe());
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe());
  }

  /** Also the way to start using a new cookie. */
  reconnect() {
    this.#drop();
    this.#socket = new WebSocket(this.#url);
    this.#expectAnswer(2 * ANSWER_WITHIN_MS);
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#stopWatchdog();
      if (message.type === "state") this.#failures = 0;
      this.#receive(message);
    };
    this.#socket.onclose = ({ code }) => {
      if (![NO_SUCH_TABLE, SIGNED_OUT, NOT_YET].includes(code)) return this.#lose(code === TOO_MANY);
      this.#ended = true;
      this.#drop();
      this.#receive({ type: code === NO_SUCH_TABLE ? "gone" : "signed_out" });
    };
  }

  /** @param {Message} message @returns {boolean} whether it went */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    if (message.type === "act" || message.type === "ping") this.#expectAnswer(ANSWER_WITHIN_MS);
    return true;
  }

  #probe() {
    if (this.#socket) this.send({ type: "ping" });
    else if (!this.#ended) this.reconnect();
  }

  /** @param {number} ms */
  #expectAnswer(ms) {
    this.#watchdog ||= setTimeout(() => this.#lose(false), ms);
  }

  #stopWatchdog() {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
  }

  #drop() {
    clearTimeout(this.#retry);
    this.#stopWatchdog();
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {boolean} crowded */
  #lose(crowded) {
    this.#drop();
    const delay = crowded ? 2 * MOST_DELAY_MS : Math.min(400 * 2 ** this.#failures++, MOST_DELAY_MS);
    // At random, so that a restarted server is not met by every page at once.
    this.#retry = setTimeout(() => this.reconnect(), delay * (0.5 + Math.random() / 2));
    this.#onLost();
  }
}

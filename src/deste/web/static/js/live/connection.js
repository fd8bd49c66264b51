/** The table's socket, which mends itself. */

import { tablePath, update } from "./store.js";

const PING_EVERY_MS = 15_000;
const ANSWER_WITHIN_MS = 5000;
const MOST_DELAY_MS = 8000;
const [NO_SUCH_TABLE, SIGNED_OUT, TOO_MANY] = [4404, 4401, 1013];

/** @type {WebSocket | null} */
let socket = null;
/** @type {(message: any) => void} */
let receive = () => {};
let failures = 0;
let retry = 0;
let watchdog = 0;
let ended = false;

/** @param {(message: any) => void} onMessage */
export function connect(onMessage) {
  receive = onMessage;
  reconnect();
  setInterval(() => socket && probe(), PING_EVERY_MS);
  // A phone that wakes may hold a socket that looks open and is dead.
  for (const sign of ["online", "pageshow"]) addEventListener(sign, probe);
  document.addEventListener("visibilitychange", () => document.hidden || probe());
}

/** Also the way to start using a new cookie. */
export function reconnect() {
  drop();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${tablePath}/socket?social=1`);
  expectAnswer(2 * ANSWER_WITHIN_MS);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    clearTimeout(watchdog);
    watchdog = 0;
    if (message.type === "state") failures = 0;
    receive(message);
  };
  socket.onclose = ({ code }) => {
    if (code !== NO_SUCH_TABLE && code !== SIGNED_OUT) return lose(code === TOO_MANY);
    ended = true;
    drop();
    receive({ type: code === SIGNED_OUT ? "signed_out" : "gone" });
  };
}

/** @param {{ type: string } & Record<string, unknown>} message @returns {boolean} whether it went */
export function send(message) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  if (message.type === "act") expectAnswer(ANSWER_WITHIN_MS);
  return true;
}

function probe() {
  if (ended) return;
  if (!socket) reconnect();
  else if (send({ type: "ping" })) expectAnswer(ANSWER_WITHIN_MS);
}

/** @param {number} ms */
function expectAnswer(ms) {
  watchdog ||= setTimeout(() => lose(false), ms);
}

function drop() {
  clearTimeout(retry);
  clearTimeout(watchdog);
  watchdog = 0;
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

/** @param {boolean} crowded */
function lose(crowded) {
  drop();
  const delay = crowded ? 2 * MOST_DELAY_MS : Math.min(400 * 2 ** failures++, MOST_DELAY_MS);
  // At random, so that a restarted server is not met by every page at once.
  retry = setTimeout(reconnect, delay * (0.5 + Math.random() / 2));
  update({ connection: "lost", pending: null });
}

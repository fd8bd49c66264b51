/** The live table: messages from the socket change the store, and the store is drawn. */

import { Animator } from "../board/animator.js";
import { drawBoard } from "../board/board.js";
import { tell } from "../board/notices.js";
import { drawHeading, setUpToolbar } from "../board/toolbar.js";
import { find } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { drawChat, receiveChat, setUpChat } from "./chat.js";
import { drawClocks } from "./clocks.js";
import { connect, reconnect } from "./connection.js";
import { tellEvents } from "./event-notices.js";
import { redeemCarry } from "./invitation.js";
import { keepingFocus, onKey } from "./keyboard.js";
import { setUpMenu } from "./menu.js";
import { askHint, choicesFor, chooseCard, takeBack, withPending } from "./moves.js";
import { drawPrompt } from "./prompt.js";
import { reportReady } from "./readiness.js";
import { drawClosed, drawResult } from "./result.js";
import { onChange, store, update } from "./store.js";
import { drawWaiting } from "./waiting-room.js";

const RELOAD_PAUSE_MS = 30_000;
const animator = new Animator((scene) => update({ ...choicesFor(scene), scene }));

/** @param {Partial<import("./store.js").Store>} changes */
function render(changes) {
  find("#connection").hidden = store.connection !== "lost";
  // A new state is drawn when the animator comes to it.
  if (changes.state || !store.scene || !store.state) return;
  const scene = withPending(store.scene);
  const { selected, hinted, online } = store;
  document.body.dataset.status = scene.status;
  find("#commitment code").textContent = store.state.commitment.slice(0, 8);
  drawHeading(scene.table);
  keepingFocus(() => {
    drawBoard(scene, { selected, hinted, online, onCard: chooseCard });
    drawPrompt(scene);
  });
  drawClocks();
  drawWaiting(scene);
  drawResult(scene);
  drawChat();
}

/** Not twice in a row: during an upgrade, the page and the socket may reach servers of different versions. */
function reloadOnce() {
  if (Date.now() - recall("reloadedAt", 0) < RELOAD_PAUSE_MS) return false;
  remember("reloadedAt", Date.now());
  location.reload();
  return true;
}

/** @param {import("../board/types.js").State} state */
function receiveState(state) {
  const before = store.state;
  update({ state, receivedAt: Date.now(), connection: "open" });
  if (before) tellEvents(state, before);
  // Events lead on from the state before, so after a gap the table is simply redrawn.
  animator.push(state, before?.seq === state.seq - 1 ? state.events : []);
  reportReady();
}

/** @type {Record<string, (message: any) => unknown>} */
const HANDLERS = {
  state: receiveState,
  chat: ({ lines }) => receiveChat(lines),
  presence: ({ online, spectators }) => update({ online, spectators }),
  hello({ version, player, free_text }) {
    if (version !== document.documentElement.dataset.version) reloadOnce();
    update({ player, freeText: free_text });
  },
  error({ code, message }) {
    takeBack();
    if (code !== "stale_turn") tell(message);
  },
  gone: () => drawClosed("gone"),
  signed_out: () => reloadOnce() || location.assign("/"),
};

setUpToolbar();
setUpMenu();
setUpChat();
onChange(render);
find("#hint").addEventListener("click", askHint);
addEventListener("keydown", onKey);
addEventListener("hashchange", async () => (await redeemCarry()) && reconnect());
document.addEventListener("visibilitychange", reportReady);
setInterval(drawClocks, 200);
await redeemCarry();
connect((message) => HANDLERS[message.type]?.(message));

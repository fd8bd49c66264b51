/** The live table's entry. Messages from the socket change the page's state, and the state is drawn. */

import { Animator } from "../board/animator.js";
import { drawBoard, setUpBoard } from "../board/board.js";
import { tell } from "../board/notices.js";
import { drawHeading } from "../board/toolbar.js";
import { find } from "../lib/dom.js";
import { showRoomNotices } from "../lib/room-notices.js";
import { recall, remember } from "../lib/storage.js";
import { url } from "../lib/urls.js";
import { receivePresence } from "./absence.js";
import { setUpAutomatic } from "./automatic.js";
import { giveLineBack, receiveChat, setUpChat } from "./chat.js";
import { setUpClocks } from "./clocks.js";
import { setUpCoachNote } from "./coach-note.js";
import { isBeingFinished, tellEvents } from "./event-notices.js";
import { setUpEventTable } from "./event-table.js";
import { redeemCarry } from "./invitation.js";
import { keepingFocus, setUpKeyboard } from "./keyboard.js";
import { setUpMenu } from "./menu.js";
import { choicesFor, chooseCard, takeBack, withNobodyToAct, withPending } from "./moves.js";
import { LivePage } from "./page.js";
import { setUpWakeLock } from "./phone.js";
import { setUpPrompt } from "./prompt.js";
import { reportReady } from "./readiness.js";
import { drawClosed, setUpResult } from "./result.js";
import { setUpSettings } from "./settings.js";
import { setUpSkipping } from "./skip.js";
import { drawWaiting } from "./waiting-room.js";

const RELOAD_PAUSE_MS = 30_000;

export async function start() {
  const tableId = setUpBoard();
  await redeemCarry();
  const page = new LivePage(tableId, { draw, lose, receive: (message) => handlers[message.type]?.(message) });
  const animator = new Animator((scene) => page.update({ ...choicesFor(page, scene), scene }));
  const drawPrompt = setUpPrompt(page);
  const drawClocks = setUpClocks(page);
  const drawCoachNote = setUpCoachNote(page);
  const drawResult = setUpResult(page);
  const drawChat = setUpChat(page);
  const drawSettings = setUpSettings(page);
  const playByItself = setUpAutomatic(page, (card) => chooseCard(page, card));
  const followEvent = setUpEventTable(page);
  const keepAwake = setUpWakeLock();
  setUpSkipping(page, animator);
  setUpMenu(page);
  setUpKeyboard(page);
  addEventListener("hashchange", async () => (await redeemCarry()) && page.connection.reconnect());
  document.addEventListener("visibilitychange", () => {
    reportReady(page);
    page.update();
  });

  function draw() {
    playByItself();
    const { connection, latest, chosen, hinted, online } = page.state;
    const selected = chosen ? [chosen.card] : page.state.selected;
    find("#connection").hidden = connection !== "lost";
    if (!page.state.scene || !latest) return;
    const scene = withPending(page, page.state.scene);
    document.body.dataset.status = scene.status;
    find("#commitment code").textContent = latest.commitment.slice(0, 8);
    drawHeading(scene.table);
    keepingFocus(() => {
      drawBoard(scene, { selected, hinted, online, onCard: (card) => chooseCard(page, card) });
      drawPrompt(scene);
    });
    drawClocks();
    drawCoachNote(scene);
    drawWaiting(page, scene);
    drawResult(scene);
    drawChat();
    drawSettings();
    keepAwake(scene);
    followEvent(scene);
  }

  function lose() {
    page.update({ connection: "lost", pending: null });
    giveLineBack(page);
  }

  /** @type {Record<string, (message: any) => unknown>} */
  const handlers = {
    state(latest) {
      const before = page.state.latest;
      page.update({ latest, receivedAt: Date.now(), connection: "open" });
      if (before) tellEvents(latest, before);
      // Events lead on from the state before, so after a gap the table is simply redrawn.
      const events = before?.seq === latest.seq - 1 ? latest.events : [];
      if (isBeingFinished(latest)) animator.push(withNobodyToAct(latest), []);
      else animator.push(latest, events);
      reportReady(page);
    },
    chat: ({ lines }) => receiveChat(page, lines),
    presence(presence) {
      receivePresence(page, presence);
      reportReady(page);
    },
    hello({ version, player, free_text, notices }) {
      if (version !== document.documentElement.dataset.version) reloadOnce();
      page.update({ player, freeText: free_text });
      showRoomNotices(notices ?? []);
    },
    error({ about, code, message }) {
      if (about === "act") takeBack(page);
      if (about === "chat") giveLineBack(page);
      if (code !== "stale_turn") tell(message);
    },
    challenges: () => dispatchEvent(new Event("challenges")),
    gone: () => drawClosed("gone"),
    signed_out: () => reloadOnce() || location.assign(url("/")),
  };
}

/** Not twice in a row: during an upgrade, the page and the socket may reach servers of different versions. */
function reloadOnce() {
  if (Date.now() - recall("reloadedAt", 0) < RELOAD_PAUSE_MS) return false;
  remember("reloadedAt", Date.now());
  location.reload();
  return true;
}

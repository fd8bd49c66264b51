/** Challenges, on every page. A socket says when they have changed: the table's own, or else one opened here. */

import { ApiError, api } from "./api.js";
import { el } from "./dom.js";
import { t } from "./i18n.js";
import { arrange, button, keyed, sentence } from "./keyed.js";
import { atLiveTable, note, notesOf } from "./notes.js";
import { describeClock, describeRules, matchName } from "./rules-text.js";
import { recall, remember } from "./storage.js";
import { url } from "./urls.js";

/** @typedef {{ id: string, name: string | null, guest: boolean }} Person */
/**
 * @typedef {object} Challenge
 * @property {string} id
 * @property {"open" | "accepted" | "declined" | "expired"} status
 * @property {Person} from
 * @property {Person} to
 * @property {string} game
 * @property {import("./games.js").Rules} rules
 * @property {number} turn_seconds
 * @property {boolean} rated
 * @property {string | null} table_id
 */

const [RETRY_MS, MOST_RETRY_MS] = [2000, 60_000];
/** A tab that has been out of sight for this long no longer counts as being here. */
const AWAY_MS = 10 * 60_000;
const SIGNED_OUT = 4401;
const SMALL = { class: "button small" };
const PRIMARY = { class: "button small primary" };

/** @type {WebSocket | null} */
let socket = null;
let failures = 0;
let latestAsk = 0;
/** Why the last answer to a challenge failed. */
let problem = "";
/** Those sent from this very page, whose sender is waiting here to be taken to the table. @type {Set<string>} */
const awaited = new Set();

/** Any part of a page may call this. @param {string} [sentId] a challenge that this page has just sent */
export function challengesChanged(sentId) {
  dispatchEvent(new CustomEvent("challenges", { detail: sentId }));
}

export function startChallenges() {
  addEventListener("challenges", (event) => {
    const sentId = /** @type {CustomEvent} */ (event).detail;
    if (sentId) awaited.add(sentId);
    connect();
    refresh();
  });
  if (!document.body.dataset.player || atLiveTable()) return;
  let away = 0;
  document.addEventListener("visibilitychange", () => {
    clearTimeout(away);
    if (document.hidden) away = setTimeout(disconnect, AWAY_MS);
    else connect();
  });
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", (event) => event.persisted && challengesChanged());
  connect();
}

function connect() {
  if (socket || atLiveTable()) return;
  socket = new WebSocket(location.origin.replace("http", "ws") + url("/api/me/socket"));
  socket.onopen = () => {
    failures = 0;
    if (notesOf("challenges").firstChild) refresh();
  };
  socket.onmessage = ({ data }) => JSON.parse(data).type === "challenges" && refresh();
  socket.onclose = ({ code }) => {
    socket = null;
    if (code !== SIGNED_OUT)
      setTimeout(connect, Math.min(RETRY_MS * 2 ** failures++, MOST_RETRY_MS) * (0.5 + Math.random()));
  };
}

function disconnect() {
  if (!socket) return;
  socket.onclose = null;
  socket.close();
  socket = null;
}

async function refresh() {
  const ask = ++latestAsk;
  try {
    const answer = await api("GET", "/api/challenges");
    if (ask === latestAsk) draw(answer);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 0 || error.status >= 429) setTimeout(() => ask === latestAsk && refresh(), RETRY_MS);
    else draw({ received: [], sent: [] });
  }
}

/** @param {{ received: Challenge[], sent: Challenge[] }} challenges */
function draw({ received, sent }) {
  for (const { id, table_id } of sent) {
    if (table_id && location.pathname === url(`/t/${table_id}`)) markRead(id);
    else if (table_id && awaited.delete(id)) openTable(table_id);
  }
  const unread = sent.filter(({ id }) => !recall("read-challenges", /** @type {string[]} */ ([])).includes(id));
  const ours = (/** @type {Challenge} */ each) => keyed([each.id, each.status], () => sentNote(each));
  const notes = [
    ...(problem
      ? [keyed(problem, () => note([problem], [button(t("Close"), () => answer(async () => {}), SMALL)]))]
      : []),
    ...unread.filter(({ status }) => status === "accepted").map(ours),
    ...received.map((each) => keyed(each.id, () => receivedNote(each))),
    // Over a table, only what needs an answer.
    ...unread.filter(({ status }) => status !== "accepted" && !atLiveTable()).map(ours),
  ];
  arrange(notesOf("challenges"), notes.slice(0, atLiveTable() ? 1 : 3));
}

/** @param {Challenge} challenge */
function receivedNote(challenge) {
  const path = `/api/challenges/${challenge.id}`;
  const accept = () => answer(async () => openTable((await api("POST", `${path}/accept`)).id));
  const decline = () => answer(() => api("POST", `${path}/decline`));
  return note(
    [about(t("{name} challenges you."), challenge.from), terms(challenge)],
    [button(t("Decline"), decline, SMALL), button(t("Accept"), accept, PRIMARY)],
  );
}

/** @param {Challenge} challenge */
function sentNote(challenge) {
  const { id, status, to, table_id } = challenge;
  const close = button(t("Close"), () => answer(async () => markRead(id)), SMALL);
  if (status === "open") {
    const cancel = button(t("Cancel"), () => answer(() => api("DELETE", `/api/challenges/${id}`)), SMALL);
    return note([about(t("Your challenge is waiting for {name}."), to), terms(challenge)], [cancel]);
  }
  if (!table_id)
    return note([about(status === "declined" ? t("{name} said no.") : t("{name} did not answer."), to)], [close]);
  const go = button(t("Go to the table"), () => openTable(table_id), PRIMARY);
  return note([about(t("{name} accepted your challenge."), to)], [close, go]);
}

/** @param {string} text @param {Person} person */
function about(text, { name, guest }) {
  const mark = guest && [" ", el("span", { class: "tag" }, t("guest"))];
  return sentence(text, { name: el("strong", {}, el("bdi", {}, name ?? t("Deleted player")), mark) });
}

/** @param {Challenge} challenge */
function terms({ game, rules, turn_seconds, rated }) {
  const words = [matchName(game, rules), describeRules(game, rules), describeClock(turn_seconds), rated && t("Rated")];
  return el("small", {}, words.flat().filter(Boolean).join(" · "));
}

/** @param {() => Promise<unknown>} action */
async function answer(action) {
  problem = "";
  try {
    await action();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    problem = error.message;
  }
  await refresh();
}

/** @param {string} id */
function markRead(id) {
  remember("read-challenges", [...new Set([id, ...recall("read-challenges", [])])].slice(0, 20));
}

/** @param {string} id */
function openTable(id) {
  location.assign(url(`/t/${id}`));
}

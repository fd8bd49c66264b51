/** Quick match goes on looking while its player is at a table with bots, or on any other page of this tab. */

import { ApiError, api } from "./api.js";
import { fill } from "./dom.js";
import { allPresets } from "./games.js";
import { t } from "./i18n.js";
import { button } from "./keyed.js";
import { atLiveTable, note, notesOf } from "./notes.js";
import { url } from "./urls.js";

export const QUICK_POLL_MS = 1500;
const LONGEST_MS = 20 * 60_000;
/** Time to read a note: before the page changes, or before it leaves the table clear. */
const [FOUND_MS, REMINDER_MS] = [2000, 6000];
const KEY = "deste.looking";

/** In sessionStorage, since of two tabs that asked, one would get the table and the other queue again. @param {string | null} pool */
export function keepLooking(pool) {
  try {
    if (pool) sessionStorage.setItem(KEY, JSON.stringify({ pool, until: Date.now() + LONGEST_MS }));
    else sessionStorage.removeItem(KEY);
  } catch {
    // Where storage is refused, the search ends with its page.
  }
}

/** @returns {{ pool: string, until: number } | null} */
export function savedSearch() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} text @param {HTMLButtonElement[]} buttons @param {boolean} [briefly] */
function show(text, buttons, briefly = false) {
  const shown = note([text], buttons);
  fill(notesOf("looking"), shown);
  if (briefly) setTimeout(() => shown.remove(), REMINDER_MS);
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export async function goOnLooking() {
  const { pool, until } = savedSearch() ?? { pool: "", until: 0 };
  const game = allPresets().find((preset) => preset.pool === pool)?.title;
  if (!game) return;
  let cancelled = false;
  const cancel = () => {
    cancelled = true;
    keepLooking(null);
    fill(notesOf("looking"));
  };
  show(
    t("{game}: still looking for players.", { game }),
    [button(t("Stop looking"), cancel, { class: "button small" })],
    atLiveTable(),
  );
  let ended = "";
  while (savedSearch() && !ended) {
    try {
      const answer = await api("POST", "/api/quick", { pool });
      if (answer.status === "matched") return await goToTable(answer.id, game);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status && error.status < 500) ended = error.message;
    }
    if (Date.now() > until) ended = t("{game}: nobody came, so the search has ended.", { game });
    await pause(QUICK_POLL_MS);
  }
  // Otherwise the home page has begun a search of its own.
  if (cancelled || ended) api("DELETE", "/api/quick").catch(() => {});
  if (savedSearch()) keepLooking(null);
  if (ended) show(ended, [], true);
  else fill(notesOf("looking"));
}

/** @param {string} id @param {string} game */
async function goToTable(id, game) {
  keepLooking(null);
  show(t("{game}: players found. Opening the table…", { game }), []);
  await pause(FOUND_MS);
  location.assign(url(`/t/${id}`));
}

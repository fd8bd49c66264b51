/** Quick match: wait in a pool's queue, and take bots if nobody comes. */

import { ApiError, api } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { attempt, goTo, report } from "./forms.js";
import { presetOfPool } from "./presets.js";
import { becomePlayer, playBots } from "./seating.js";

const POLL_MS = 1500;

const area = find("#quick");
const pools = find("#quick-pools");
const waiting = find("#quick-waiting");
const bots = find("#quick-bots");
const cancel = find("#quick-cancel");

/** @param {string} pool the name shown @param {{ waited_ms: number, offer_bots: boolean }} answer */
function showWaiting(pool, { waited_ms, offer_bots }) {
  const status = find("#quick-status");
  const text = offer_bots
    ? t("{game}: nobody has come yet. Keep waiting, or play with bots.", { game: pool })
    : t("{game}: looking for players…", { game: pool });
  if (status.textContent !== text) status.textContent = text;
  const seconds = Math.floor(waited_ms / 1000);
  find("#quick-time").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  bots.hidden = !offer_bots;
}

/** Asks until there is a table or the person chooses something else. @param {HTMLButtonElement} button */
async function search(button) {
  const { pool } = button.dataset;
  const name = button.textContent ?? "";
  /** @type {Promise<"cancel" | "bots">} */
  const choice = new Promise((resolve) => {
    cancel.onclick = () => resolve("cancel");
    bots.onclick = () => resolve("bots");
  });
  for (;;) {
    try {
      const answer = await api("POST", "/api/quick", { pool });
      if (answer.status === "matched") await goTo(`/t/${answer.id}`);
      report(area, {});
      showWaiting(name, answer);
    } catch (error) {
      const passing = error instanceof ApiError && (error.status === 0 || error.status >= 500);
      if (!passing) throw error;
      report(area, { error: error.message });
    }
    const chosen = await Promise.race([choice, new Promise((resolve) => setTimeout(resolve, POLL_MS))]);
    if (chosen) return chosen;
  }
}

/** @param {HTMLButtonElement} button */
async function queue(button) {
  await becomePlayer();
  [pools.hidden, waiting.hidden] = [true, false];
  showWaiting(button.textContent ?? "", { waited_ms: 0, offer_bots: false });
  cancel.focus();
  try {
    const chosen = await search(button);
    await api("DELETE", "/api/quick");
    if (chosen === "bots") await playBots(presetOfPool(button.dataset.pool));
  } finally {
    [pools.hidden, waiting.hidden] = [false, true];
    button.focus();
  }
}

export function startQuickMatch() {
  for (const button of pools.querySelectorAll("button")) {
    button.addEventListener("click", () => attempt(area, () => queue(button), area));
  }
  addEventListener("pagehide", () => {
    if (!waiting.hidden) fetch("/api/quick", { method: "DELETE", keepalive: true });
  });
}

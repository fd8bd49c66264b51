/** Quick match: wait in a pool's queue, or play something else while the search goes on. */

import { ApiError, api } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { allPresets } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { keepLooking, QUICK_POLL_MS, savedSearch } from "../lib/still-looking.js";
import { url } from "../lib/urls.js";
import { playDaily } from "./events/daily.js";
import { attempt, goTo, report } from "./forms.js";
import { becomePlayer, playBots } from "./seating.js";

/** @param {string} pool the name shown @param {{ waited_ms: number, offer_bots: boolean }} answer */
function showWaiting(pool, { waited_ms, offer_bots }) {
  const status = find("#quick-status");
  const text = offer_bots
    ? t("{game}: nobody has come yet. Keep waiting, or play with bots.", { game: pool })
    : t("{game}: looking for players…", { game: pool });
  if (status.textContent !== text) status.textContent = text;
  const seconds = Math.floor(waited_ms / 1000);
  find("#quick-time").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Asks until there is a table or the person chooses something else. @param {HTMLButtonElement} button */
async function search(button) {
  const area = find("#quick");
  const { pool } = button.dataset;
  const name = button.textContent ?? "";
  /** @type {Promise<"cancel" | "bots" | "daily">} */
  const choice = new Promise((resolve) => {
    find("#quick-cancel").onclick = () => resolve("cancel");
    find("#quick-bots").onclick = () => resolve("bots");
    find("#quick-daily").onclick = () => resolve("daily");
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
    const chosen = await Promise.race([choice, new Promise((resolve) => setTimeout(resolve, QUICK_POLL_MS))]);
    if (chosen) return chosen;
  }
}

/** @param {HTMLButtonElement} button */
async function queue(button) {
  const [pools, waiting] = [find("#quick-pools"), find("#quick-waiting")];
  const preset = allPresets().find(({ pool }) => pool === button.dataset.pool);
  await becomePlayer();
  keepLooking(null);
  [pools.hidden, waiting.hidden] = [true, false];
  showWaiting(button.textContent ?? "", { waited_ms: 0, offer_bots: false });
  find("#quick-cancel").focus();
  try {
    const chosen = await search(button);
    if (chosen === "cancel" || !preset) return void (await api("DELETE", "/api/quick"));
    keepLooking(preset.pool);
    await (chosen === "bots" ? playBots(preset) : playDaily(preset.game));
  } finally {
    keepLooking(null);
    [pools.hidden, waiting.hidden] = [false, true];
    button.focus();
  }
}

export function startQuickMatch() {
  const area = find("#quick");
  for (const button of find("#quick-pools").querySelectorAll("button")) {
    button.addEventListener("click", () => attempt(area, () => queue(button), area));
  }
  // A table whose other player cancelled sends its people back here.
  const again = [...find("#quick-pools").querySelectorAll("button")].find(
    ({ dataset }) => location.hash === `#quick=${dataset.pool}`,
  );
  if (again) {
    history.replaceState(null, "", location.pathname);
    attempt(area, () => queue(again), area);
  }
  addEventListener("pagehide", () => {
    if (!find("#quick-waiting").hidden && !savedSearch())
      fetch(url("/api/quick"), { method: "DELETE", keepalive: true });
  });
}

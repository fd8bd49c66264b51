/** The replay's entry: a finished match, on the same board as live play. */

import { setUpBoard } from "../board/board.js";
import { holderOf } from "../board/first-holders.js";
import { attempt, lendToDialog } from "../board/notices.js";
import { drawHeading } from "../board/toolbar.js";
import { replayOf } from "../games/index.js";
import { ApiError, api, tablePath } from "../lib/api.js";
import { fill, find } from "../lib/dom.js";
import { EventWatch, goToNewTable } from "../lib/event-watch.js";
import { t } from "../lib/i18n.js";
import { drawFairness } from "./fairness.js";
import { ReplayPage } from "./page.js";

export async function start() {
  const tableId = setUpBoard();
  find("#open-menu").addEventListener("click", () => lendToDialog(t("Menu"), find("#menu")));
  try {
    await open(tableId);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    fill(find("#unavailable p"), error.message);
    find("#unavailable").hidden = false;
    document.body.dataset.status = "unavailable";
  }
}

/** @param {string} tableId */
async function open(tableId) {
  const path = tablePath(tableId);
  /** @type {[import("./types.js").Outline, { player: import("../lib/api.js").Player | null }]} */
  const [outline, { player }] = await Promise.all([api("GET", `${path}/replay/hands`), api("GET", "/api/me")]);
  const own = outline.seats.findIndex((sitter) => player && holderOf(sitter)?.id === player.id);
  drawHeading(outline);
  if (outline.owner && player) new EventWatch(outline.owner, goToNewTable);
  new ReplayPage(path, await replayOf(outline.game), outline, Math.max(own, 0));
  const verify = async () => drawFairness(tableId, await api("GET", `${path}/record`), outline.deals);
  find("#verify").addEventListener("click", () => attempt(verify));
}

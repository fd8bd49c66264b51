/** The replay's entry: a finished match, on the same board as live play. */

import { setUpBoard } from "../board/board.js";
import { lendToDialog } from "../board/notices.js";
import { drawHeading } from "../board/toolbar.js";
import { replayOf } from "../games/index.js";
import { ApiError, api, tablePath } from "../lib/api.js";
import { fill, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { drawFairness } from "./fairness.js";
import { fromAddress, ReplayPage } from "./page.js";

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
  const [table, record, { player }] = await Promise.all(
    [path, `${path}/record`, "/api/me"].map((each) => api("GET", each)),
  );
  /** @type {import("../board/types.js").Seat[]} */
  const seats = table.seats;
  const own = seats.findIndex((sitter) => sitter.kind === "person" && sitter.id === player?.id);
  const seat = fromAddress("seat", seats.length) ?? Math.max(own, 0);
  const [replay, game] = await Promise.all([api("GET", `${path}/replay?seat=${seat}`), replayOf(record.game)]);
  drawHeading(replay);
  new ReplayPage(path, game, record.rules, replay, seat);
  find("#verify").addEventListener("click", () => drawFairness(tableId, record, replay.frames));
}

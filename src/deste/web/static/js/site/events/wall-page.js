/** The entry of the screen for the wall. Nobody is there to scroll it, so long lists turn by themselves. */

import { fill, find } from "../../lib/dom.js";
import { EventWatch } from "../../lib/event-watch.js";
import { t } from "../../lib/i18n.js";
import { arrange, keyed } from "../../lib/keyed.js";
import { pairingsList, standingsTable } from "./standings.js";
import { pagesEvent, progressOf, statusOf } from "./words.js";

const TURN_MS = 8000;
/** Of what was in sight, so that no row is only ever seen cut in half. */
const TURN_SHARE = 0.8;

/** @param {import("../../lib/event-watch.js").RoomEvent} event */
function draw(event) {
  fill(find("#status"), statusOf(event), progressOf(event));
  find("#pairings").hidden = !event.tables?.length || event.status === "over";
  if (event.tables) arrange(find("#pairings .turning"), [keyed(event.tables, () => pairingsList(event, {}))]);
  find("#standings-title").textContent = event.format === "solo" || event.round ? t("Standings") : t("Entrants");
  arrange(find("#standings .turning"), [keyed(event.standings, () => standingsTable(event))]);
}

function turn() {
  for (const list of document.querySelectorAll(".turning:not(:focus)")) {
    const atEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
    list.scrollTop = atEnd ? 0 : list.scrollTop + TURN_SHARE * list.clientHeight;
  }
}

export function start() {
  const first = pagesEvent();
  new EventWatch(first.id, draw, first).eager = true;
  draw(first);
  setInterval(turn, TURN_MS);
}

/** The live lists of the home page: each game's tables, and one's own unfinished matches. */

import { el, find } from "../lib/dom.js";
import { games } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { actionButton } from "./forms.js";
import { keepFresh, pagedList } from "./lists.js";
import { hasAccount, joinTable, mustSignIn, signInPath } from "./seating.js";
import { tableLink, tableRow } from "./table-row.js";

/** @typedef {import("./types.js").Table} Table */

/** @param {HTMLElement} area @param {Table} table */
function wayIn(area, table) {
  if (table.seats.some((seat) => seat.kind === "person" && String(seat.id) === find("#main").dataset.player)) {
    return tableLink(table, t("Return"), "primary");
  }
  if (table.status !== "waiting" || table.seats.every((seat) => seat.kind !== "open")) {
    return tableLink(table, t("Watch"));
  }
  if (mustSignIn() || (table.rated && !hasAccount())) {
    return el("a", { class: "button small", href: url(signInPath(`/t/${table.id}`)) }, t("Sign in"));
  }
  return actionButton(area, t("Join"), () => joinTable(table.id), "primary");
}

/** @param {string} game */
function followGame(game) {
  const area = find(`[data-lobby="${game}"]`);
  const [waiting, playing] = ["waiting", "playing"].map((status) =>
    pagedList(find(`[data-status="${status}"]`, HTMLElement, area), {
      path: `/api/tables?game=${game}&status=${status}`,
      items: "tables",
      cursor: "after",
      draw: (/** @type {Table} */ table) => tableRow(table, wayIn(area, table)),
    }),
  );
  keepFresh(area, async () => {
    const [, watchable] = await Promise.all([waiting(), playing()]);
    find('[data-status="playing"]', HTMLElement, area).hidden = watchable === 0;
  });
}

function followMine() {
  const mine = find("#my-tables");
  const refresh = pagedList(mine, {
    path: "/api/me/tables",
    items: "tables",
    draw: (/** @type {Table} */ table) => tableRow(table, tableLink(table, t("Return"), "primary"), { named: true }),
  });
  keepFresh(mine, async () => mine.toggleAttribute("hidden", (await refresh()) === 0), 10_000);
}

export function startLobby() {
  for (const game of Object.keys(games())) followGame(game);
  if (find("#main").dataset.player) followMine();
}

import { api } from "../../lib/api.js";
import { el, find } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { actionButton, confirmed } from "../forms.js";
import { keepFresh, pagedList } from "../lists.js";
import { tableLink, tableRow } from "../table-row.js";

/** @typedef {import("../types.js").Table} Table */

/** @param {Table} table @param {() => Promise<unknown>} refresh */
async function close(table, refresh) {
  const consequence = t("The match ends with no result, and no rating changes.");
  if (!(await confirmed(t("Close this table?"), consequence, t("Close the table")))) return null;
  await api("POST", `/api/admin/tables/${table.id}/close`);
  await refresh();
  return t("The table is closed.");
}

export function start() {
  const area = find("#list");
  /** @param {Table} table @returns {HTMLElement} */
  function draw(table) {
    const closer = actionButton(area, t("Close the table"), () => close(table, refresh), "danger");
    return tableRow(table, el("div", { class: "actions" }, tableLink(table, t("Watch")), closer), { named: true });
  }
  const refresh = pagedList(area, { path: "/api/admin/tables", items: "tables", cursor: "after", draw });
  keepFresh(area, refresh, 5000);
}

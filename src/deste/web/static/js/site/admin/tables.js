import { api } from "../../lib/api.js";
import { el, find } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { actionButton, confirmed } from "../forms.js";
import { keepFresh, pagedList } from "../lists.js";
import { tableLink, tableRow } from "../table-row.js";

/** @typedef {import("../types.js").Table} Table */

const area = find("#list");
const refresh = pagedList(area, { path: "/api/admin/tables", items: "tables", cursor: "after", draw });

/** @param {Table} table */
async function close(table) {
  const consequence = t("The match ends with no result, and no rating changes.");
  if (!(await confirmed(t("Close this table?"), consequence, t("Close the table")))) return null;
  await api("POST", `/api/admin/tables/${table.id}/close`);
  await refresh();
  return t("The table is closed.");
}

/** @param {Table} table @returns {HTMLElement} */
function draw(table) {
  const closer = actionButton(area, t("Close the table"), () => close(table), "danger");
  return tableRow(table, el("div", { class: "actions" }, tableLink(table, t("Watch")), closer), { named: true });
}

keepFresh(area, refresh, 5000);

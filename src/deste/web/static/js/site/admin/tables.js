import { api } from "../../lib/api.js";
import { el, find } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { personName } from "../../lib/names.js";
import { url } from "../../lib/urls.js";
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

/** @param {import("../types.js").Person} person */
function openedBy(person) {
  return el("a", { href: url(`/admin/players?id=${person.id}`) }, t("Opened by {name}", { name: personName(person) }));
}

export function start() {
  const area = find("#list");
  /** @param {Table} table @returns {HTMLElement} */
  function draw(table) {
    const closer = actionButton(area, t("Close the table"), () => close(table, refresh), "danger");
    const owner = table.opened_by && openedBy(table.opened_by);
    const drawn = tableRow(table, el("div", { class: "actions" }, tableLink(table, t("Watch")), closer), {
      named: true,
    });
    if (owner) find(".hint", HTMLElement, drawn).append(" · ", owner);
    return drawn;
  }
  const refresh = pagedList(area, { path: "/api/admin/tables", items: "tables", cursor: "after", draw });
  keepFresh(area, refresh, 5000);
}

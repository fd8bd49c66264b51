import { api } from "../../lib/api.js";
import { el, find } from "../../lib/dom.js";
import { formatDate, t } from "../../lib/i18n.js";
import { phraseOrText } from "../../lib/phrases.js";
import { url } from "../../lib/urls.js";
import { actionButton, attempt } from "../forms.js";
import { pagedList, row } from "../lists.js";
import { personLabel, tag } from "../people.js";

/** @typedef {import("../types.js").Person} Person */
/** @typedef {{ id: number, at: number, reporter: Person, player: Person, table_id: string | null, reason: string, chat: string[], resolved: boolean }} Report */

/** @param {HTMLElement} area @param {() => Promise<unknown>} refresh @param {Report} report */
function draw(area, refresh, { id, at, reporter, player, table_id, reason, chat, resolved }) {
  const toggle = () => api("PATCH", `/api/admin/reports/${id}`, { resolved: !resolved }).then(refresh);
  /** @param {string} href @param {string} label */
  const link = (href, label) => el("a", { class: "button small", href: url(href) }, label);
  const actions = el(
    "div",
    { class: "actions" },
    player.name !== null && link(`/admin/players?id=${player.id}`, t("Mute or ban")),
    table_id && link(`/t/${table_id}`, t("Go to the table")),
    actionButton(area, resolved ? t("Reopen") : t("Mark as resolved"), toggle, resolved ? "" : "primary"),
  );
  return row([
    el(
      "p",
      { class: "people" },
      personLabel(player),
      resolved ? tag(t("resolved"), "good") : tag(t("unresolved"), "bad"),
    ),
    el("p", { class: "hint" }, t("Reported by:"), " ", personLabel(reporter), ` · ${formatDate(at)}`),
    reason && el("blockquote", { dir: "auto" }, reason),
    chat.length > 0 && el("p", { class: "hint" }, t("What the reported player wrote at the table:")),
    chat.length > 0 && el("blockquote", { dir: "auto" }, chat.map(phraseOrText).join("\n")),
    actions,
  ]);
}

export function start() {
  const area = find("#list");
  /** @type {() => Promise<unknown>} */
  const refresh = pagedList(area, {
    path: "/api/admin/reports",
    items: "reports",
    draw: (/** @type {Report} */ report) => draw(area, refresh, report),
  });
  attempt(area, refresh);
}

import { el, find } from "../../lib/dom.js";
import { games } from "../../lib/games.js";
import { formatDate, formatNumber, t } from "../../lib/i18n.js";
import { url } from "../../lib/urls.js";
import { attempt } from "../forms.js";
import { pagedList, row } from "../lists.js";
import { personLabel } from "../people.js";

/** @typedef {import("../types.js").Person} Person */
/** @typedef {{ id: number, at: number, admin: Person | null, action: string, player: Person | null, details: Record<string, any> }} Entry */

/** @type {Record<string, string>} */
const ACTIONS = {
  settings: t("Settings changed"),
  close_table: t("Table closed"),
  close_event: t("Event closed"),
  change_event: t("Event changed"),
  repeat_event: t("Event run again"),
  start_round: t("Round started"),
  remove_entrant: t("Removed from an event"),
  admit_entrant: t("Admitted to an event"),
  mute: t("Player muted"),
  unmute: t("Player unmuted"),
  ban: t("Player banned"),
  unban: t("Ban lifted"),
  reset_password: t("Password reset"),
  resolve_report: t("Report resolved"),
  reopen_report: t("Report reopened"),
  make_admin: t("Administrator appointed"),
  set_up: t("Became the first administrator by the set-up link"),
  make_moderator: t("Moderator appointed"),
  make_player: t("Removed from the staff"),
  rename: t("Name changed"),
  delete: t("Account deleted"),
  void_match: t("Match made void"),
  invite: t("Invitation made"),
  withdraw_invitation: t("Invitation withdrawn"),
  use_invitation: t("Joined by invitation"),
};

/** @returns {Record<string, { label: string, choices?: Record<string, string> } | undefined>} */
function controls() {
  return Object.assign({}, ...Object.values(JSON.parse(find("#setting-sections").textContent ?? "")));
}

/** A game's own values have keys like "game.key". @param {string} key */
function settingName(key) {
  const [game, point] = key.split(".");
  return controls()[key]?.label ?? games()[game]?.points.find((option) => option.key === point)?.label ?? key;
}

/** @param {string} key @param {unknown} value */
function shown(key, value) {
  if (value === "") return "—";
  if (typeof value === "boolean") return value ? t("yes") : t("no");
  return el(
    "bdi",
    {},
    typeof value === "number" ? formatNumber(value) : (controls()[key]?.choices?.[`${value}`] ?? `${value}`),
  );
}

/** @param {Entry} entry */
function particulars({ action, details }) {
  if (action !== "settings") {
    const { table_id, event_id, names, name, note, reason, until } = details;
    const words = names?.join(" → ") ?? name ?? note ?? reason;
    return [
      words && el("p", {}, el("bdi", {}, words)),
      until && el("p", { class: "hint" }, t("Until {date}", { date: formatDate(until) })),
      table_id && el("a", { href: url(`/t/${table_id}`) }, t("Go to the table")),
      event_id && el("a", { href: url(`/e/${event_id}`) }, t("Go to the event")),
    ];
  }
  return Object.entries(details).map(([key, [before, after]]) =>
    el("p", {}, `${settingName(key)}: `, shown(key, before), " → ", shown(key, after)),
  );
}

/** @param {Entry} entry */
function draw(entry) {
  const { at, admin, action, player } = entry;
  return row([
    el(
      "p",
      { class: "people" },
      el("strong", {}, ACTIONS[action] ?? action),
      action !== "delete" && player && personLabel(player),
    ),
    ...particulars(entry),
    el("p", { class: "hint" }, admin ? personLabel(admin) : t("From the command line"), ` · ${formatDate(at)}`),
  ]);
}

export function start() {
  const area = find("#list");
  attempt(area, pagedList(area, { path: "/api/admin/log", items: "entries", cursor: "before", draw }));
}

import { el, find } from "../../lib/dom.js";
import { formatDate, t } from "../../lib/i18n.js";
import { attempt } from "../forms.js";
import { pagedList, row } from "../lists.js";
import { personLabel } from "../people.js";

/** @typedef {import("../types.js").Person} Person */
/** @typedef {{ id: number, at: number, admin: Person | null, action: string, player: Person | null, details: Record<string, any> }} Entry */

/** @type {Record<string, string>} */
const ACTIONS = {
  settings: t("Settings changed"),
  close_table: t("Table closed"),
  mute: t("Player muted"),
  unmute: t("Player unmuted"),
  ban: t("Player banned"),
  unban: t("Ban lifted"),
  reset_password: t("Password reset"),
  resolve_report: t("Report resolved"),
  reopen_report: t("Report reopened"),
  make_admin: t("Administrator appointed"),
};

/** @type {Record<string, string>} */
const SETTINGS = {
  ace: t("Each ace"),
  jack: t("Each jack"),
  two_of_clubs: t("The two of clubs"),
  ten_of_diamonds: t("The ten of diamonds"),
  pisti: t("Each pişti"),
  most_cards: t("The most cards"),
  mars_margin: t("Mars margin"),
  mars_weight: t("Mars weight"),
  turn_seconds: t("Time for a turn"),
  solo_turn_seconds: t("Time for a turn against the computer"),
  room_name: t("The room's name"),
  allow_guests: t("Guests may play without an account"),
  allow_signups: t("Anyone may create an account"),
};

/** @param {unknown} value */
function shown(value) {
  if (typeof value === "boolean") return value ? t("yes") : t("no");
  return el("bdi", {}, String(value));
}

/** @param {Entry} entry */
function particulars({ action, details }) {
  if (action === "close_table") return [el("a", { href: `/t/${details.table_id}` }, t("Go to the table"))];
  if (action !== "settings") return [];
  return Object.entries(details).map(([key, [before, after]]) =>
    el("p", {}, `${SETTINGS[key.replace("pisti.", "")] ?? key}: `, shown(before), " → ", shown(after)),
  );
}

/** @param {Entry} entry */
function draw(entry) {
  const { at, admin, action, player } = entry;
  return row([
    el("p", { class: "people" }, el("strong", {}, ACTIONS[action] ?? action), player && personLabel(player)),
    ...particulars(entry),
    el("p", { class: "hint" }, admin ? personLabel(admin) : t("From the command line"), ` · ${formatDate(at)}`),
  ]);
}

const area = find("#list");
attempt(area, pagedList(area, { path: "/api/admin/log", items: "entries", cursor: "before", draw }));

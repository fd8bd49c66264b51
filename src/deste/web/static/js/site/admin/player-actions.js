/** What the staff can do to one player. Each action asks first. */

import { api } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { t, tn, tp } from "../../lib/i18n.js";
import { asked, confirmed, labelled } from "../forms.js";
import { showOnce } from "../shown-once.js";

/**
 * @typedef {object} Player
 * @property {string} id
 * @property {string} name
 * @property {boolean} guest
 * @property {string | null} owner_id set for a bot account
 * @property {boolean} admin
 * @property {boolean} moderator
 * @property {boolean} muted
 * @property {number | null} muted_until
 * @property {string | null} mute_reason
 * @property {boolean} banned
 * @property {number | null} banned_until
 * @property {string | null} ban_reason
 * @property {number} created_at
 */

const [HOUR, DAY] = [60, 24 * 60];

/** @param {Player} player */
export function pathOf({ id }) {
  return `/api/admin/players/${id}`;
}

/** @param {string} name @param {[value: string | number, text: string][]} options @param {string | number} chosen */
function select(name, options, chosen) {
  const drawn = options.map(([value, text]) => el("option", { value, selected: value === chosen }, text));
  return el("select", { name }, drawn);
}

/** @param {Player} player @param {"muted" | "banned"} flag @param {string} question @param {string} consequence @param {string} yes */
async function restrict(player, flag, question, consequence, yes) {
  /** @type {[number, string][]} */
  const days = [1, 3, 7, 30].map((count) => [count * DAY, tn("{n} day", "{n} days", count)]);
  const length = select("minutes", [[HOUR, t("One hour")], ...days, ["", t("Until it is lifted")]], DAY);
  const reason = el("input", { name: "reason", maxlength: 200, autocomplete: "off" });
  const content = [
    el("p", {}, consequence),
    labelled(t("For how long"), length),
    labelled(t("The reason, which the player sees"), reason),
  ];
  const terms = await asked(question, content, yes);
  if (!terms) return;
  await api("PATCH", pathOf(player), { [flag]: true, minutes: Number(terms.minutes) || null, reason: terms.reason });
}

/** @param {Player} player */
export function mute(player) {
  const consequence = t("{name} can still play, but cannot chat.", { name: player.name });
  return restrict(player, "muted", t("Mute this player?"), consequence, tp("moderation", "Mute"));
}

/** @param {Player} player */
export function ban(player) {
  const consequence = t("{name} gives up their seats, and cannot play or sign in.", { name: player.name });
  return restrict(player, "banned", t("Ban this player?"), consequence, t("Ban"));
}

/** @param {Player} player */
export async function changeRole(player) {
  const now = player.admin ? "admin" : player.moderator ? "moderator" : "player";
  /** @type {[string, string][]} */
  const roles = [
    ["player", t("Player")],
    ["moderator", t("Moderator")],
    ["admin", t("Administrator")],
  ];
  const help = t("A moderator handles reports, mutes, bans and closes tables. An administrator can do everything.");
  const content = [el("p", {}, help), labelled(player.name, select("role", roles, now))];
  const chosen = await asked(t("Change the role"), content, t("Save"), { style: "primary" });
  if (chosen) await api("PUT", `${pathOf(player)}/role`, chosen);
}

/** @param {Player} player */
export async function rename(player) {
  const help = t("{name} is told of the change, and can sign in with the old name until they have read that.", {
    name: player.name,
  });
  const name = el("input", { name: "name", required: true, maxlength: 24, autocomplete: "off" });
  const chosen = await asked(t("Change the name"), [el("p", {}, help), labelled(t("New name"), name)], t("Save"), {
    style: "primary",
  });
  if (chosen) await api("PUT", `${pathOf(player)}/name`, chosen);
}

/** @param {Player} player */
export async function resetPassword(player) {
  const consequence = t("{name} is signed out, and the old password and recovery code stop working.", {
    name: player.name,
  });
  if (!(await confirmed(t("Reset the password?"), consequence, t("Reset the password")))) return;
  const { password } = await api("POST", `${pathOf(player)}/password`);
  await showOnce(
    t("New password"),
    t("Pass this on to {name} now. It is shown only once.", { name: player.name }),
    password,
  );
}

/** @param {Player} player @returns {Promise<boolean>} whether they were deleted */
export async function erase(player) {
  const consequence = t(
    "The name, ratings and profile of {name} are erased for good. Other players keep their matches together, without the name.",
    { name: player.name },
  );
  if (!(await confirmed(t("Delete this account?"), consequence, t("Delete for good")))) return false;
  await api("DELETE", pathOf(player));
  return true;
}

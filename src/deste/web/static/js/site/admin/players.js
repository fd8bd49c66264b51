/** Finding players, or with `?id=` one player's own page. Names can be shared or changed, so links go by id. */

import { api } from "../../lib/api.js";
import { el, fill, find } from "../../lib/dom.js";
import { formatDate, t, tp } from "../../lib/i18n.js";
import { url } from "../../lib/urls.js";
import { actionButton, attempt, confirmed, goTo } from "../forms.js";
import { matchRow } from "../history.js";
import { pagedList, row } from "../lists.js";
import { personLabel, tag } from "../people.js";
import { ban, changeRole, erase, mute, pathOf, rename, resetPassword } from "./player-actions.js";

/** @typedef {import("./player-actions.js").Player} Player */
/** @typedef {(label: string, action: (player: Player) => Promise<unknown>, style?: string) => HTMLElement} MakeButton */

function asAdmin() {
  return "asAdmin" in find("#player").dataset;
}

/** @param {string} state @param {number | null} until @param {string | null} reason */
function terms(state, until, reason) {
  const end = until ? t("Until {date}", { date: formatDate(until) }) : t("Until it is lifted");
  return el("p", { class: "hint" }, tag(state, "bad"), ` ${end}`, reason && [" · ", el("bdi", {}, reason)]);
}

/** @param {Player} player */
function describe(player) {
  const owner = player.owner_id && el("a", { href: url(`/admin/players?id=${player.owner_id}`) }, t("Its owner"));
  const role = player.admin ? t("administrator") : player.moderator && t("moderator");
  return [
    el("p", { class: "people" }, personLabel({ ...player, bot: player.owner_id !== null }), role && tag(role), owner),
    player.muted && terms(t("muted"), player.muted_until, player.mute_reason),
    player.banned && terms(t("banned"), player.banned_until, player.ban_reason),
    el("p", { class: "hint" }, t("Joined: {date}", { date: formatDate(player.created_at) })),
  ];
}

/** @param {HTMLElement} area @param {Player} player @param {() => Promise<unknown>} refresh @returns {MakeButton} */
function buttonsFor(area, player, refresh) {
  return (label, action, style) => actionButton(area, label, () => action(player).then(refresh), style);
}

/** @param {Player} player @param {MakeButton} button */
function restrictions({ admin, moderator, muted, banned }, button) {
  if ((admin || moderator) && !asAdmin()) return [];
  const lift = (/** @type {string} */ flag) => (/** @type {Player} */ player) =>
    api("PATCH", pathOf(player), { [flag]: false });
  return [
    muted ? button(tp("moderation", "Unmute"), lift("muted")) : button(tp("moderation", "Mute"), mute),
    banned ? button(t("Lift the ban"), lift("banned")) : !admin && button(t("Ban"), ban, "danger"),
  ];
}

/** @param {Player} player @param {MakeButton} button */
function adminPowers({ id, guest, admin, owner_id }, button) {
  const eraseAndLeave = async (/** @type {Player} */ player) => (await erase(player)) && goTo("/admin/players");
  const anotherPerson = !guest && !owner_id && id !== find("#main").dataset.player;
  return [
    button(t("Change the name"), rename),
    anotherPerson && button(t("Change the role"), changeRole),
    anotherPerson && button(t("Reset the password"), resetPassword),
    !admin && button(t("Delete the account"), eraseAndLeave, "danger"),
  ];
}

/** @param {string} path */
function showMatches(path) {
  const area = find("#history");
  /** @param {import("../types.js").Match} match @returns {HTMLElement} */
  function draw(match) {
    async function makeVoid() {
      const consequence = t("Each player gets back the rating points that it moved, and it no longer counts.");
      if (!(await confirmed(t("Make this match void?"), consequence, t("Make void")))) return;
      await api("POST", `/api/admin/tables/${match.id}/void`);
      await refresh();
    }
    return matchRow(match, match.rating_change !== null && actionButton(area, t("Make void"), makeVoid, "danger"));
  }
  const refresh = pagedList(area, { path: `${path}/matches`, items: "matches", cursor: "before", draw });
  find("#matches").hidden = false;
  attempt(area, refresh);
}

/** @param {string} id */
function showOne(id) {
  const [area, path] = [find("#player"), `/api/admin/players/${encodeURIComponent(id)}`];
  async function refresh() {
    const player = await api("GET", path);
    const button = buttonsFor(area, player, refresh);
    const powers = asAdmin() ? adminPowers(player, button) : [];
    fill(
      find("#about-player"),
      describe(player),
      el("div", { class: "actions" }, restrictions(player, button), powers),
    );
  }
  [find("#list").hidden, area.hidden] = [true, false];
  attempt(area, () => refresh().then(() => asAdmin() && showMatches(path)));
}

function showSearch() {
  const area = find("#list");
  const query = find("#query", HTMLInputElement);
  function path() {
    const only = find("#only", HTMLSelectElement).value;
    return `/api/admin/players?q=${encodeURIComponent(query.value)}${only && `&only=${only}`}`;
  }
  /** @param {Player} player @returns {HTMLElement} */
  function draw(player) {
    const more = el("a", { class: "button small", href: url(`/admin/players?id=${player.id}`) }, t("More"));
    const buttons = restrictions(player, buttonsFor(area, player, refresh));
    return row(describe(player), el("div", { class: "actions" }, buttons, asAdmin() && more));
  }
  const refresh = pagedList(area, { path, items: "players", draw });
  find("#search").addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(area, refresh);
  });
  find("#only").addEventListener("change", () => attempt(area, refresh));
  query.value = new URLSearchParams(location.search).get("q") ?? "";
  attempt(area, refresh);
}

export function start() {
  const id = new URLSearchParams(location.search).get("id");
  if (id) showOne(id);
  else showSearch();
}

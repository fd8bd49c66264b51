import { api } from "../../lib/api.js";
import { el, find } from "../../lib/dom.js";
import { formatDate, t, tp } from "../../lib/i18n.js";
import { actionButton, attempt, confirmed } from "../forms.js";
import { pagedList, row } from "../lists.js";
import { personLabel, tag } from "../people.js";

/** @typedef {{ id: string, name: string, guest: boolean, admin: boolean, muted: boolean, banned: boolean, created_at: number }} Player */
/** @typedef {{ area: HTMLElement, refresh: () => Promise<unknown> }} List */

/** @param {List} list @param {Player} player @param {Partial<Player>} changes */
async function change({ refresh }, player, changes) {
  await api("PATCH", `/api/admin/players/${player.id}`, changes);
  await refresh();
}

/** @param {List} list @param {Player} player */
async function ban(list, player) {
  const consequence = t("{name} is signed out and cannot play until the ban is lifted.", { name: player.name });
  if (await confirmed(t("Ban this player?"), consequence, t("Ban"))) await change(list, player, { banned: true });
}

/** @param {Player} player */
async function resetPassword({ id, name }) {
  const consequence = t("{name} is signed out, and the old password stops working.", { name });
  if (!(await confirmed(t("Reset the password?"), consequence, t("Reset the password")))) return null;
  const { password } = await api("POST", `/api/admin/players/${id}/password`);
  return t("This password is shown only once, so pass it on now. {name}: {password}", { name, password });
}

/** @param {List} list @param {Player} player */
function draw(list, player) {
  const { area } = list;
  const { guest, admin, muted, banned } = player;
  const who = el(
    "p",
    { class: "people" },
    personLabel(player),
    admin && tag(t("administrator")),
    muted && tag(t("muted"), "bad"),
    banned && tag(t("banned"), "bad"),
  );
  const since = el("p", { class: "hint" }, t("Joined: {date}", { date: formatDate(player.created_at) }));
  const actions = el(
    "div",
    { class: "actions" },
    actionButton(area, muted ? tp("moderation", "Unmute") : tp("moderation", "Mute"), () =>
      change(list, player, { muted: !muted }),
    ),
    !guest && actionButton(area, t("Reset the password"), () => resetPassword(player)),
    banned && actionButton(area, t("Lift the ban"), () => change(list, player, { banned: false })),
    !banned && !admin && actionButton(area, t("Ban"), () => ban(list, player), "danger"),
  );
  return row([who, since], actions);
}

export function start() {
  const area = find("#list");
  const query = find("#query", HTMLInputElement);
  const path = () => `/api/admin/players?q=${encodeURIComponent(query.value)}`;
  /** @type {List["refresh"]} */
  const refresh = pagedList(area, {
    path,
    items: "players",
    draw: (/** @type {Player} */ player) => draw({ area, refresh }, player),
  });
  find("#search").addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(area, refresh);
  });
  query.value = new URLSearchParams(location.search).get("q") ?? "";
  attempt(area, refresh);
}

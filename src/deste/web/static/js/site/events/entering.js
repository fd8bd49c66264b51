/** An entrant's own part of a Swiss or duplicate event's page. */

import { api } from "../../lib/api.js";
import { el, find } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { keyed } from "../../lib/keyed.js";
import { url } from "../../lib/urls.js";
import { actionButton, attempt, confirmed, goTo } from "../forms.js";
import { row } from "../lists.js";
import { hasAccount, mustSignIn, signInPath } from "../seating.js";
import { nameOf } from "./standings.js";
import { FORMATS, progressOf } from "./words.js";

/** @typedef {import("../../lib/event-watch.js").RoomEvent} RoomEvent */
/** @typedef {import("../../lib/event-watch.js").EventWatch} EventWatch */

/** @type {Record<string, string | undefined>} */
const STATES = {
  in: t("You are in. Keep this page open, and it will take you to your table."),
  waiting: t("The event has begun. The organiser will let you in from the next round."),
  withdrawn: t("You have withdrawn. Your results stay in the standings."),
  removed: t("The organiser has removed you from this event."),
};

export function viewerId() {
  return find("#main").dataset.player || undefined;
}

/** One button, after a field for the name if the visitor has no account. @param {RoomEvent} event @param {string} label @param {() => Promise<unknown>} action */
export function nameForm({ id }, label, action) {
  const area = find("#you");
  const known = area.dataset.name ?? "";
  const asksName = !hasAccount() && !mustSignIn();
  const input = el("input", {
    id: "entrant-name",
    value: known,
    required: true,
    maxlength: 24,
    autocomplete: "nickname",
  });
  const field = el("div", { class: "field" }, el("label", { for: input.id }, t("Your name")), input);
  const form = el("form", { class: "search" }, asksName && field, el("button", { class: "button primary" }, label));
  const submit = async () => {
    if (mustSignIn()) await goTo(signInPath(`/e/${id}`));
    const renamed = asksName && input.value !== known;
    if (renamed) {
      const { player } = await api("GET", "/api/me");
      await api(player ? "PATCH" : "POST", player ? "/api/me" : "/api/guests", { name: input.value });
    }
    await action();
    // The header shows the name too.
    if (renamed) location.reload();
  };
  form.addEventListener("submit", (submitted) => {
    submitted.preventDefault();
    attempt(area, submit, form);
  });
  return form;
}

/** @param {EventWatch} watch @param {"POST" | "DELETE"} method @param {object} [body] */
async function changeEntry(watch, method, body) {
  await api(method, `${watch.path}/entrants`, body);
  await watch.refresh();
}

/** @param {RoomEvent} event @param {EventWatch} watch */
async function withdraw({ you }, watch) {
  const consequence = t("The clock will play out your match, and its result counts.");
  if (you.table?.state === "playing" && !(await confirmed(t("Withdraw?"), consequence, t("Withdraw")))) return;
  await changeEntry(watch, "DELETE");
}

/** @param {RoomEvent} event @param {EventWatch} watch */
function partnerParts({ standings, you }, watch) {
  const own = standings.find(({ players }) => players.some(({ id }) => id === viewerId()));
  const partner = own?.players.find(({ id }) => id !== viewerId());
  if (partner) return [keyed(partner, () => el("p", {}, `${t("Your partner")}: `, nameOf(partner)))];
  if (you.table || own?.rounds.some((points) => points !== null)) return [];
  const alone = standings.flatMap((other) => (other !== own && other.players.length === 1 ? other.players : []));
  const offers = alone
    .filter(({ state }) => state === "in")
    .map((person) => () => {
      const join = () => changeEntry(watch, "POST", { partner: person.id });
      return row([nameOf(person)], actionButton(find("#you"), t("Make my partner"), join));
    });
  const advice = t("Choose a partner who has entered, or be given one when the round starts.");
  const list = () => el("ul", { class: "rows" }, ...offers.map((make) => make()));
  return [keyed("alone", () => el("p", {}, advice)), keyed(alone, list)];
}

/** @param {RoomEvent} event */
function outcome({ standings }) {
  const scored = standings.filter(({ rounds }) => rounds.some((points) => points !== null));
  const names = scored.filter(({ place }) => place === 1).map(({ name }) => name ?? t("Deleted player"));
  const own = scored.find(({ players }) => players.some(({ id }) => id === viewerId()));
  return el(
    "p",
    {},
    names.length > 0 && names.length <= 4 && t("First place: {names}.", { names: names.join(", ") }),
    own && ` ${t("Your place: {place} of {count}.", { place: own.place, count: standings.length })}`,
  );
}

/** @param {RoomEvent} event @param {EventWatch} watch */
export function entrantParts(event, watch) {
  const { state, table } = event.you;
  const toTable = table?.state === "playing" && state === "in";
  const tableLink = () =>
    el(
      "a",
      { class: "button primary", href: url(`/t/${table?.id}`) },
      t("Go to table {number}", { number: table?.number ?? 0 }),
    );
  if (event.status === "over") return [keyed(event.standings, () => outcome(event))];
  const lastPlayed = event.round === event.rounds;
  const leave = () =>
    el(
      "div",
      {},
      actionButton(find("#you"), t("Withdraw"), () => withdraw(event, watch)),
    );
  const enter = () => nameForm(event, t("Enter the event"), () => changeEntry(watch, "POST"));
  return [
    !state && keyed("about", () => el("p", {}, FORMATS[event.format].about)),
    keyed([event.entrants, event.tables_left, event.next_round_in_ms], () =>
      el("p", { class: "muted" }, progressOf(event)),
    ),
    toTable && keyed(table, tableLink),
    state &&
      !toTable &&
      !(lastPlayed && state === "in") &&
      keyed(state, () => el("p", { class: "notice" }, STATES[state])),
    ...(state === "in" && event.team_size > 1 ? partnerParts(event, watch) : []),
    (!state || state === "withdrawn") && !lastPlayed && keyed("enter", enter),
    (state === "in" || state === "waiting") && (toTable || !lastPlayed) && keyed(["leave", table], leave),
  ].filter((part) => typeof part === "object" && part !== null);
}

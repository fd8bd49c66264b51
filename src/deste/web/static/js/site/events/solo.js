/** A player's own part of a solo event's page: playing it, their result, and text to share. */

import { api } from "../../lib/api.js";
import { el, find } from "../../lib/dom.js";
import { formatNumber, t, tn } from "../../lib/i18n.js";
import { button, keyed } from "../../lib/keyed.js";
import { copyField } from "../../lib/link-field.js";
import { url } from "../../lib/urls.js";
import { actionButton, goTo } from "../forms.js";
import { becomePlayer, hasAccount, signInPath } from "../seating.js";
import { nameForm } from "./entering.js";
import { handLinks, handNames } from "./standings.js";
import { dayName, FORMATS, signed } from "./words.js";

/** @typedef {import("../../lib/event-watch.js").RoomEvent} RoomEvent */
/** @typedef {import("../../lib/event-watch.js").SoloResult} SoloResult */

const PAST_DAYS = 7;

/** @param {RoomEvent} event */
async function play({ id }) {
  await becomePlayer();
  await goTo(`/t/${(await api("POST", `/api/events/${id}/tables`)).id}`);
}

/** @param {number} margin @param {number | null} par */
function verdict(margin, par) {
  if (par === null) return t("Your margin is {margin}.", { margin: signed(margin) });
  const points = formatNumber(Math.abs(margin - par));
  if (margin === par) return t("You did exactly as well as the expert with these cards.");
  return margin > par
    ? t("You beat the expert's margin by {points}.", { points })
    : t("The expert did better by {points}.", { points });
}

/** Someone unranked is counted in, to show where they would stand. @param {RoomEvent} event @param {SoloResult} result */
function placeOf({ entrants }, { place, ranked }) {
  return `${place} / ${entrants + Number(!ranked)}`;
}

/** @param {RoomEvent} event @param {SoloResult} result @returns {[name: string, value: string][]} */
function figures(event, result) {
  /** @type {[string, string][]} */
  const run = event.you.run ? [[t("Days in a row"), String(event.you.run)]] : [];
  return [
    [t("Margin"), signed(result.margin)],
    [t("Par"), event.par === null ? "…" : signed(event.par)],
    [result.ranked ? t("Place") : t("Place, unranked"), placeOf(event, result)],
    ...run,
  ];
}

/** It says only which hands were won, so it gives no card away. @param {RoomEvent} event @param {SoloResult} result */
function shareText(event, result) {
  const title = [find("h1").textContent, event.day && dayName(event.day)].filter(Boolean).join(" · ");
  const squares = result.hands.map((margin) => ["🟥", "⬜", "🟩"][Math.sign(margin) + 1]).join("");
  const par = event.par === null ? "" : ` · ${t("Par")} ${signed(event.par)}`;
  const run = event.you.run ?? 0;
  const days = run > 1 && tn("{n} day in a row", "{n} days in a row", run);
  return [title, `${squares} ${signed(result.margin)}${par}`, days, event.url].filter(Boolean).join("\n");
}

/** @param {string} text */
function sharing(text) {
  const field = el(
    "textarea",
    { readonly: true, rows: text.split("\n").length + 1, "aria-label": t("Text to share") },
    text,
  );
  const share = () => navigator.share({ text }).catch(() => {});
  return el(
    "div",
    { class: "share" },
    copyField(field),
    "share" in navigator && button(t("Share"), share, { class: "button primary" }),
  );
}

/** @param {RoomEvent} event @param {SoloResult} result */
function resultParts(event, result) {
  const shown = figures(event, result);
  const figure = (/** @type {string[]} */ [name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value));
  const labels = handNames(result.hands.length).map((name, index) => `${name}: ${signed(result.hands[index])}`);
  const text = shareText(event, result);
  const signUp = () =>
    el("a", { href: url(signInPath(`/e/${event.id}`)) }, t("Sign up today, and this result is ranked."));
  return [
    keyed([event.par], () => el("p", { class: "verdict" }, verdict(result.margin, event.par))),
    keyed(shown, () => el("dl", { class: "figures" }, shown.map(figure))),
    keyed("par", () =>
      el(
        "p",
        { class: "hint" },
        t("A margin is your lead over the other sides. Par is the expert's margin with the same cards."),
      ),
    ),
    ...(event.day && event.status !== "over" && !hasAccount()
      ? [keyed("sign up", () => el("p", { class: "notice" }, signUp()))]
      : []),
    keyed(text, () => sharing(text)),
    keyed("compare", () => el("h3", {}, t("Compare the hands"))),
    keyed(labels, () => handLinks(event, 1, labels)),
    keyed("replay", () =>
      el("a", { class: "button", href: url(`/replay/${event.you.table?.id}`) }, t("Replay and review")),
    ),
  ];
}

/** @param {RoomEvent} event */
export function soloParts(event) {
  const { result, table, state } = event.you;
  const over = event.status === "over";
  const say = (/** @type {string} */ text) => keyed(text, () => el("p", {}, text));
  if (state === "removed") return [say(t("The organiser has removed you from this event."))];
  if (result) return resultParts(event, result);
  const hands =
    over && event.entrants ? [keyed("hands", () => handLinks(event, 1, handNames(event.rules.hands || 1)))] : [];
  if (table?.state === "void" && !(over && event.day)) return [say(t("Your table was closed, so it has no result."))];
  if (over && !event.day && !table) return hands;
  const label = table?.state === "playing" ? t("Go on playing") : t("Play these cards");
  const start = () => {
    if (!event.day && !table) return nameForm(event, label, () => play(event));
    const control = actionButton(find("#you"), label, () => play(event), "primary");
    control.classList.remove("small");
    return control;
  };
  return [say(over ? t("You can still play, but the result is not ranked.") : FORMATS.solo.about), keyed(label, start)];
}

/** @param {RoomEvent} event @param {string} today */
export function pastDays({ game, day }, today) {
  const links = Array.from({ length: PAST_DAYS + 1 }, (_, back) => {
    const other = new Date(Date.parse(today) - back * 86_400_000).toISOString().slice(0, 10);
    const attributes = { href: url(`/daily/${game}?day=${other}`), "aria-current": other === day ? "page" : null };
    return el("a", { class: "button small", ...attributes }, back ? dayName(other) : t("Today"));
  });
  return [el("h2", {}, t("Other days")), el("div", { class: "link-grid" }, links)];
}

/** An event's standings, and the tables of one of its rounds. */

import { el } from "../../lib/dom.js";
import { formatNumber, t } from "../../lib/i18n.js";
import { levelName } from "../../lib/rules-text.js";
import { url } from "../../lib/urls.js";
import { personLabel, tag } from "../people.js";
import { signed } from "./words.js";

/** @typedef {import("../../lib/event-watch.js").RoomEvent} RoomEvent */
/** @typedef {import("../../lib/event-watch.js").Person} Person */

/** More rounds than this are shown only in the download. */
const MOST_ROUND_COLUMNS = 8;

/** Most of a club are guests, so they are not marked as such. @param {Person} person */
export function nameOf(person) {
  return person.guest && person.name ? el("bdi", {}, person.name) : personLabel(person);
}

/** @param {HTMLElement[]} names */
function together(names) {
  return el(
    "span",
    { class: "team" },
    names.flatMap((name, index) => (index ? [" & ", name] : [name])),
  );
}

/** @param {RoomEvent} event @param {string} [viewer] their id */
export function standingsTable({ format, standings, round }, viewer) {
  if (!standings.length) {
    return el("p", { class: "muted" }, format === "solo" ? t("Nobody is ranked yet.") : t("Nobody has entered yet."));
  }
  const shown = format === "swiss" ? formatNumber : signed;
  const scored = standings.some((row) => row.rounds.some((points) => points !== null));
  const rounds = format === "solo" || round > MOST_ROUND_COLUMNS || !scored ? [] : [...Array(round).keys()];
  const level = standings.length > 1 && standings.every(({ place }) => place === 1);
  const tiebreak = format === "swiss" && scored;
  /** @param {string | number} text @param {string} [style] */
  const heading = (text, style = "number") => el("th", { scope: "col", class: style }, text);
  const head = [
    scored && heading(t("Place"), "place"),
    heading(t("Player"), ""),
    ...rounds.map((number) => heading(number + 1, "number by-round")),
    scored && heading(format === "solo" ? t("Margin") : t("Points")),
    tiebreak && heading(t("Tie-break")),
  ];
  const rows = standings.map((row) => {
    const gone = row.players.every(({ state }) => state !== "in");
    return el(
      "tr",
      { class: row.players.some(({ id }) => id === viewer) ? "mine" : null },
      scored && el("td", {}, el("span", { class: level ? "rank" : `rank rank-${row.place}` }, row.place)),
      el("th", { scope: "row" }, together(row.players.map(nameOf)), gone && [" ", tag(t("withdrew"), "plain")]),
      rounds
        .map((number) => row.rounds[number])
        .map((points) => el("td", { class: "number by-round muted" }, points === null ? "–" : shown(points))),
      scored && el("td", { class: "number" }, el("strong", {}, shown(row.points))),
      tiebreak && el("td", { class: "number muted" }, formatNumber(row.tiebreak ?? 0)),
    );
  });
  const parts = [el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows)];
  return el("table", { class: "leaders event-standings", "aria-labelledby": "standings-title" }, parts);
}

/** @param {RoomEvent} event @param {{ viewer?: string, links?: boolean }} options */
export function pairingsList(event, { viewer, links }) {
  const rows = event.tables.map(({ id, number, state, seats, scores }) => {
    const count = seats.length / event.team_size;
    const sides = [...Array(count).keys()].map((side) => {
      const people = seats.filter((_, seat) => seat % count === side);
      const names = people.map((person) => (person ? nameOf(person) : botName(event)));
      return el("li", {}, together(names), scores && el("strong", { class: "number" }, formatNumber(scores[side])));
    });
    const mark = { playing: tag(t("playing"), "good"), counted: null }[state];
    const [path, action] = state === "playing" ? ["t", t("Watch")] : ["replay", t("Replay")];
    const label = `${action}: ${t("Table {number}", { number })}`;
    const link = links && id && state !== "void" && url(`/${path}/${id}`);
    return el(
      "li",
      { class: seats.some((person) => person?.id === viewer && viewer) ? "pairing mine" : "pairing" },
      el(
        "div",
        { class: "heading" },
        el("h3", { class: "eyebrow" }, t("Table {number}", { number })),
        mark === undefined ? tag(t("does not count"), "plain") : mark,
        link && el("a", { class: "pairing-link", href: link, "aria-label": label }, action),
      ),
      el("ul", {}, sides),
    );
  });
  return el("ol", { class: "pairings" }, rows);
}

/** @param {RoomEvent} event */
export function botName({ bots }) {
  return el("span", { class: "muted" }, t("Bot: {level}", { level: levelName(bots) }));
}

/** A link to each hand's page. @param {RoomEvent} event @param {number} round @param {string[]} labels @param {number} [current] */
export function handLinks({ id }, round, labels, current) {
  const links = labels.map((label, index) => {
    const href = url(`/e/${id}/rounds/${round}/hands/${index + 1}`);
    return el("a", { class: "button small", href, "aria-current": index + 1 === current ? "page" : null }, label);
  });
  return el("nav", { class: "link-grid", "aria-label": t("Compare the hands") }, links);
}

/** @param {number} count */
export function handNames(count) {
  return Array.from({ length: count }, (_, index) => t("Hand {number}", { number: index + 1 }));
}

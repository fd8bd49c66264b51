/** The entry of an event's page. */

import { el, fill, find } from "../../lib/dom.js";
import { EventWatch, goToNewTable } from "../../lib/event-watch.js";
import { t } from "../../lib/i18n.js";
import { arrange, keyed } from "../../lib/keyed.js";
import { url } from "../../lib/urls.js";
import { actionButton, attempt } from "../forms.js";
import { entrantParts, viewerId } from "./entering.js";
import { invitation, Organiser } from "./organising.js";
import { pastDays, soloParts } from "./solo.js";
import { handLinks, handNames, pairingsList, standingsTable } from "./standings.js";
import { pagesEvent, statusOf } from "./words.js";

/** @typedef {import("../../lib/event-watch.js").RoomEvent} RoomEvent */

/** @param {EventWatch} watch @param {EventWatch["query"]} query */
function look(watch, query) {
  watch.query = query;
  return watch.refresh();
}

/** @param {RoomEvent} event @param {EventWatch} watch */
function standingsParts(event, watch) {
  const { after } = watch.query;
  const turn = (/** @type {string} */ label, /** @type {string} */ to) =>
    actionButton(find("#you"), label, () => look(watch, { after: to }).then(() => find("#standings").scrollIntoView()));
  const first = after && after !== "0" && turn(t("From the top"), "0");
  const pages = () => el("div", { class: "actions" }, first, event.next && turn(t("Further down"), event.next));
  const table = keyed([event.standings, event.round], () => standingsTable(event, viewerId()));
  return first || event.next ? [table, keyed([after, event.next], pages)] : [table];
}

/** @param {RoomEvent} event @param {EventWatch} watch */
function pairingsParts(event, watch) {
  const { round, tables_round, hands } = event;
  const chooser = () => {
    const options = Array.from({ length: round }, (_, index) =>
      el(
        "option",
        { value: index + 1, selected: index + 1 === tables_round },
        t("Round {round}", { round: index + 1 }),
      ),
    );
    const select = el("select", { "aria-label": t("Rounds") }, options);
    const query = () => (Number(select.value) === round ? {} : { round: select.value });
    select.addEventListener("change", () => attempt(find("#you"), () => look(watch, query())));
    return select;
  };
  const compare = () =>
    el(
      "div",
      { class: "stack" },
      el("h3", {}, t("Compare the hands")),
      handLinks(event, tables_round, handNames(hands)),
    );
  return [
    round > 1 && keyed(round, chooser),
    hands > 0 && keyed([tables_round, hands], compare),
    keyed(event.tables, () => pairingsList(event, { viewer: viewerId(), links: true })),
  ].filter((part) => part !== false);
}

/** @param {RoomEvent} event @param {EventWatch} watch @param {Organiser | null} organiser */
function draw(event, watch, organiser) {
  const solo = event.format === "solo";
  const title = event.you.result ? t("Your result") : statusOf(event);
  if (find("#status").textContent !== title) find("#status").textContent = title;
  const next = () => el("a", { class: "button", href: url(`/e/${event.next_event}`) }, t("Go to the next one"));
  const own = solo ? soloParts(event) : entrantParts(event, watch);
  arrange(find("#you .parts"), event.next_event && !organiser ? [...own, keyed("next", next)] : own);
  if (organiser) arrange(find("#organiser .parts"), organiser.parts(event));
  if (!event.day) find("#invite").hidden = event.status === "over";
  arrange(find("#standings .parts"), standingsParts(event, watch));
  find("#standings-title").textContent = solo || event.round ? t("Standings") : t("Entrants");
  find("#csv").hidden = !event.round || !event.standings.length;
  find("#pairings").hidden = solo || !event.round;
  if (!solo) arrange(find("#pairings .parts"), pairingsParts(event, watch));
  goToNewTable(event);
}

export function start() {
  const first = pagesEvent();
  /** @type {EventWatch} */
  const watch = new EventWatch(first.id, (event) => draw(event, watch, organiser), first);
  const organiser = document.querySelector("#organiser") && new Organiser(watch);
  if (first.day) fill(find("#past-days"), pastDays(first, find("#you").dataset.today ?? "")).hidden = false;
  else fill(find("#invite"), invitation(first));
  draw(first, watch, organiser);
}

/** The entry of the list of events. */

import { el, find } from "../../lib/dom.js";
import { tn } from "../../lib/i18n.js";
import { url } from "../../lib/urls.js";
import { attempt } from "../forms.js";
import { pagedList, row } from "../lists.js";
import { tag } from "../people.js";
import { startDaily } from "./daily.js";
import { aboutEvent, statusOf } from "./words.js";

/** @param {import("../../lib/event-watch.js").Summary} event */
function draw(event) {
  const link = el("a", { href: url(`/e/${event.id}`) }, el("strong", {}, el("bdi", {}, event.name)));
  return row([
    el("p", { class: "people" }, link, tag(statusOf(event), event.status === "over" ? "plain" : "good")),
    el("p", { class: "hint" }, `${aboutEvent(event)} · ${tn("{n} entrant", "{n} entrants", event.entrants)}`),
  ]);
}

export function start() {
  startDaily();
  const [listed, mine] = [find("#listed-events"), find("#my-events")];
  attempt(listed, pagedList(listed, { path: "/api/events", items: "events", cursor: "after", draw }));
  if (!find("#main").dataset.player) return;
  attempt(listed, async () => {
    mine.hidden = !(await pagedList(mine, { path: "/api/me/events", items: "events", draw })());
  });
}

/** What a player can do about another: mute, block or report. */

import { attempt, openDialog, tell } from "../board/notices.js";
import { api } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/keyed.js";
import { personName } from "../lib/names.js";
import { recall, remember } from "../lib/storage.js";
import { oneAtATime } from "../lib/taps.js";
import { url } from "../lib/urls.js";

/** @typedef {import("./page.js").LivePage} LivePage */
/** @typedef {import("../board/types.js").Person} Person */

/** @returns {string[]} */
function mutedIds() {
  return recall("muted", []);
}

/** @param {LivePage} page @param {Person} person */
export function isSilenced(page, { id }) {
  return page.state.blocked.includes(id) || mutedIds().includes(id);
}

/** @param {LivePage} page @param {Person} person */
function reportForm(page, person) {
  const reason = el("textarea", { required: true, maxlength: 500, rows: 2 });
  const report = oneAtATime(() =>
    attempt(async () => {
      await api("POST", "/api/reports", { player_id: person.id, table_id: page.id, reason: reason.value });
      reason.value = "";
      tell(t("The administrators have your report."));
    }),
  );
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    report();
  };
  const send = el("button", { class: "button danger" }, t("Send the report"));
  return el("form", { class: "stack", onsubmit }, el("label", {}, t("Report: what happened?"), reason), send);
}

/** @param {LivePage} page @param {Person} person */
export function openPerson(page, person) {
  const { id } = person;
  const isBlocked = () => page.state.blocked.includes(id);
  const switches = el("div", { class: "actions" });
  const draw = () => {
    mute.textContent = mutedIds().includes(id) ? t("Unmute") : t("Mute");
    block.textContent = isBlocked() ? t("Unblock") : t("Block");
    page.update();
  };
  const mute = button("", () => {
    const others = mutedIds().filter((other) => other !== id);
    remember("muted", mutedIds().includes(id) ? others : [...others, id]);
    draw();
  });
  const toggleBlock = oneAtATime(() =>
    attempt(async () => {
      await api(isBlocked() ? "DELETE" : "PUT", `/api/me/blocks/${id}`);
      const others = page.state.blocked.filter((other) => other !== id);
      page.update({ blocked: isBlocked() ? others : [...others, id] });
      draw();
    }),
  );
  const block = button("", toggleBlock);
  const profile = { class: "button", href: url(`/players/${encodeURIComponent(person.name ?? "")}`), target: "_blank" };
  fill(switches, mute, page.state.player && block, !person.guest && person.name && el("a", profile, t("Profile")));
  draw();
  const help = t(
    "Muting hides their chat in this browser. Blocking hides it everywhere, and keeps you apart in quick matches.",
  );
  openDialog(personName(person), switches, el("p", {}, help), page.state.player && reportForm(page, person));
  if (!page.state.player) return;
  attempt(async () => {
    /** @type {{ players: Person[] }} */
    const { players } = await api("GET", "/api/me/blocks");
    page.update({ blocked: players.map((other) => other.id) });
    draw();
  });
}

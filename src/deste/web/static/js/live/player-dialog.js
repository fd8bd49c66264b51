/** What a player can do about another: mute, block or report. */

import { attempt, openDialog, tell } from "../board/notices.js";
import { personName } from "../board/seating.js";
import { api } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/keyed.js";
import { recall, remember } from "../lib/storage.js";
import { store, tableId } from "./store.js";

/** @typedef {import("../board/types.js").Person} Person */

/** The server filters what comes after a block. This hides what had already arrived. @type {Set<string>} */
const blocked = new Set();

/** @returns {string[]} */
function mutedIds() {
  return recall("muted", []);
}

/** @param {Person} person */
export function isSilenced({ id }) {
  return blocked.has(id) || mutedIds().includes(id);
}

/** @param {Person} person */
function reportForm(person) {
  const reason = el("textarea", { required: true, maxlength: 500, rows: 2 });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      await api("POST", "/api/reports", { player_id: person.id, table_id: tableId, reason: reason.value });
      reason.value = "";
      tell(t("The administrators have your report."));
    });
  };
  const send = el("button", { class: "button danger" }, t("Send the report"));
  return el("form", { class: "stack", onsubmit }, el("label", {}, t("Report: what happened?"), reason), send);
}

/** @param {Person} person @param {() => void} onChange */
export function openPerson(person, onChange) {
  const { id } = person;
  const switches = el("div", { class: "actions" });
  const draw = () => {
    mute.textContent = mutedIds().includes(id) ? t("Unmute") : t("Mute");
    block.textContent = blocked.has(id) ? t("Unblock") : t("Block");
    onChange();
  };
  const mute = button("", () => {
    const others = mutedIds().filter((other) => other !== id);
    remember("muted", mutedIds().includes(id) ? others : [...others, id]);
    draw();
  });
  const block = button("", () =>
    attempt(async () => {
      await api(blocked.has(id) ? "DELETE" : "PUT", `/api/me/blocks/${id}`);
      if (!blocked.delete(id)) blocked.add(id);
      draw();
    }),
  );
  const profile = { class: "button", href: `/players/${encodeURIComponent(person.name ?? "")}`, target: "_blank" };
  fill(switches, mute, store.player && block, !person.guest && person.name && el("a", profile, t("Profile")));
  draw();
  const help = t(
    "Muting hides their chat in this browser. Blocking hides it everywhere, and keeps you apart in quick matches.",
  );
  openDialog(personName(person), switches, el("p", {}, help), store.player && reportForm(person));
  if (!store.player) return;
  attempt(async () => {
    for (const other of (await api("GET", "/api/me/blocks")).players) blocked.add(other.id);
    draw();
  });
}

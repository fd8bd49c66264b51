/** Choosing what to play, and sending the challenge. */

import { api } from "../lib/api.js";
import { challengesChanged } from "../lib/challenges.js";
import { el } from "../lib/dom.js";
import { allPresets, playerCount, presetWith } from "../lib/games.js";
import { t, tp } from "../lib/i18n.js";
import { button } from "../lib/keyed.js";
import { attempt } from "./forms.js";
import { becomePlayer, hasAccount } from "./seating.js";

/** @typedef {import("./types.js").Person} Person */
/** @typedef {{ game: string, rules: import("../lib/games.js").Rules }} Played */

/** @param {Person[]} people those who could be meant @param {Played} [played] the match to offer again */
export function challengeButton(people, played) {
  return button(tp("invite", "Challenge"), () => openChallenge(people, played), { class: "button small" });
}

/** @param {string} label @param {HTMLSelectElement} select */
function field(label, select) {
  return el("div", { class: "field" }, el("label", { for: select.id }, label), select);
}

/** @param {string} id @param {(string | null)[]} names @param {number} chosen */
function choice(id, names, chosen) {
  return el(
    "select",
    { id },
    names.map((name, index) => el("option", { selected: index === chosen }, name)),
  );
}

/** @param {Person[]} people @param {Played} [played] */
export function openChallenge(people, played) {
  if (document.querySelector("#challenge")) return;
  const presets = allPresets();
  const again = played && (presetWith(played.game, played.rules)?.name ?? null);
  const first = presets.findIndex(({ game, name }) => game === played?.game && (again ?? name) === name);
  const who = choice(
    "challenge-who",
    people.map(({ name }) => name),
    0,
  );
  const what = choice(
    "challenge-what",
    presets.map(({ title }) => title),
    first,
  );
  const rated = el("input", { type: "checkbox" });
  const ratedLine = el("label", { class: "check" }, rated, el("span", {}, t("Rated")));
  const botsLine = el("p", { class: "hint" }, t("Bots take the other seats."));
  const outcome = el(
    "div",
    { class: "outcome" },
    el("p", { class: "error", role: "alert" }),
    el("p", { class: "success" }),
  );

  function update() {
    const { game, rules, pool } = presets[what.selectedIndex];
    botsLine.hidden = playerCount(game, rules) === 2;
    ratedLine.hidden = !(pool && botsLine.hidden && hasAccount() && !people[who.selectedIndex].guest);
  }

  async function send() {
    const { game, rules } = presets[what.selectedIndex];
    await becomePlayer();
    const body = { player_id: people[who.selectedIndex].id, game, rules, rated: rated.checked && !ratedLine.hidden };
    challengesChanged((await api("POST", "/api/challenges", body)).id);
    dialog.close();
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    attempt(form, send, form);
  }

  const title = people.length > 1 ? tp("invite", "Challenge") : t("Challenge: {name}", { name: people[0].name ?? "" });
  const buttons = [
    button(t("Cancel"), () => dialog.close()),
    el("button", { class: "button primary" }, t("Send the challenge")),
  ];
  const fields = [people.length > 1 && field(t("Opponent"), who), field(t("Game"), what), ratedLine, botsLine, outcome];
  const form = el(
    "form",
    { onsubmit, onchange: update },
    el("h2", { id: "challenge-title" }, title),
    el("div", { class: "scroll stack" }, fields),
    el("div", { class: "sheet-end" }, el("div", { class: "actions" }, buttons)),
  );
  /** @type {HTMLDialogElement} */
  const dialog = el("dialog", { id: "challenge", class: "sheet", "aria-labelledby": "challenge-title" }, form);
  dialog.addEventListener("close", () => dialog.remove());
  update();
  document.body.append(dialog);
  dialog.showModal();
}

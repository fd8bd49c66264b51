/** The new-table form. A preset fills the single options, and those alone decide the rules. */

import { find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { describeRules } from "../lib/rules-text.js";
import { goTo, onSubmit, report } from "./forms.js";
import { PassingEditor } from "./passing-editor.js";
import { PRESETS, presetName, presetOfPool } from "./presets.js";
import { hasAccount, mustSignIn, openTable, signInPath } from "./seating.js";

const dialog = find("#new-table", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);
const passing = new PassingEditor();

/** A control, or a group of radio buttons, which has a `value` too. @param {string} name */
function field(name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** @returns {import("../lib/rules-text.js").Rules} */
function readRules() {
  const target = Number(field("target").value);
  if (field("game").value === "hearts") {
    return {
      target,
      passing: passing.scheme,
      queen_breaks_hearts: field("queen_breaks_hearts").checked,
      jack_of_diamonds: field("jack_of_diamonds").checked,
      moon: field("moon_subtracts").checked ? "subtract" : "add",
    };
  }
  return {
    target,
    players: Number(field("players").value),
    partners: field("partners").checked,
    jack_pisti: field("jack_pisti").checked,
    last_card_pisti: !field("no_last_card_pisti").checked,
  };
}

/** @param {import("./presets.js").Preset} preset */
function applyPreset({ game, rules }) {
  field("game").value = game;
  field("target").value = rules.target;
  field("players").value = rules.players ?? 4;
  for (const name of ["partners", "jack_pisti", "queen_breaks_hearts", "jack_of_diamonds"]) {
    field(name).checked = Boolean(rules[name]);
  }
  field("no_last_card_pisti").checked = rules.last_card_pisti === false;
  field("moon_subtracts").checked = rules.moon === "subtract";
  passing.scheme = rules.passing ?? [];
}

function readTable() {
  const rules = readRules();
  const others = [1, 2, 3].slice(0, (rules.players ?? 4) - 1).map((seat) => field(`seat${seat}`).value);
  return {
    game: field("game").value,
    rules,
    seats: ["me", ...others],
    turn_seconds: Number(field("turn_seconds").value),
    pace: field("pace").value,
    listed: field("listed").checked,
    rated: field("rated").checked,
    seat_draw: field("seat_draw").checked,
  };
}

/** @param {ReturnType<typeof readTable>} table */
function whyNotRated({ game, rules, seats, turn_seconds }) {
  if (!hasAccount) return t("Sign in to play for a rating.");
  if (!PRESETS[presetName(game, rules) ?? ""]?.pool) {
    return t("Only classic Pişti, eşli to 151 and standard Hearts can be rated.");
  }
  if (seats.slice(1).some((seat) => seat !== "open")) return t("A table with bots cannot be rated.");
  return turn_seconds ? null : t("A rated match needs a clock.");
}

/** @param {"listed" | "rated"} name @param {string | null} obstacle @param {string} hint */
function offer(name, obstacle, hint) {
  field(name).disabled = obstacle !== null;
  if (obstacle !== null) field(name).checked = false;
  find(`#${name}-hint`).textContent = obstacle ?? hint;
}

/** Brings everything that follows from the choices up to date. */
function update() {
  const table = readTable();
  const { game, rules, seats } = table;
  for (const group of form.querySelectorAll("fieldset")) {
    if (group.dataset.game) group.hidden = group.dataset.game !== game;
  }
  const preset = presetName(game, rules);
  for (const input of form.querySelectorAll("input")) {
    if (input.name === "preset") input.checked = input.value === preset;
  }
  find("#rules-in-words").textContent = describeRules(game, rules).join(" · ");
  for (const seat of [1, 2, 3]) {
    find(`[data-seat="${seat}"]`).hidden = seat >= seats.length;
    const label = rules.partners && seat === 2 ? t("Your partner") : t("Seat {number}", { number: seat + 1 });
    find(`label[for="seat-${seat}"]`).textContent = label;
  }
  offer(
    "listed",
    table.turn_seconds ? null : t("A table with no clock is not shown in the lobby."),
    table.listed ? t("Anyone can sit down or watch.") : t("Only people with the link can find the table."),
  );
  offer("rated", whyNotRated(table), t("Seats are drawn at random, and leaving counts as a loss."));
}

/** @param {Event} event */
function onInput({ target }) {
  const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
  if (name === "game") applyPreset(presetOfPool(value));
  if (name === "preset") applyPreset(PRESETS[value]);
  if (name === "partners" && checked) field("players").value = "4";
  if (name === "players" && value !== "4") field("partners").checked = false;
  update();
}

export function startNewTable() {
  for (const button of document.querySelectorAll("button")) {
    if (!button.dataset.newTable) continue;
    button.addEventListener("click", () => {
      if (mustSignIn) return goTo(signInPath());
      applyPreset(presetOfPool(button.dataset.newTable));
      field("listed").checked = "listed" in button.dataset;
      report(form, {});
      update();
      return dialog.showModal();
    });
  }
  form.addEventListener("input", onInput);
  // The browser cannot point at a wrong value that is folded away.
  form.addEventListener("invalid", () => find("details", HTMLElement, form).setAttribute("open", ""), true);
  find("[data-close]", HTMLElement, form).addEventListener("click", () => dialog.close());
  onSubmit("#new-table form", () => openTable(readTable()));
}

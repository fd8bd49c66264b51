/** The entry of the form that makes an event. */

import { api } from "../../lib/api.js";
import { find } from "../../lib/dom.js";
import { games } from "../../lib/games.js";
import { describeRules } from "../../lib/rules-text.js";
import { goTo, onSubmit } from "../forms.js";
import { RulesPicker } from "../rules-picker.js";
import { FORMATS } from "./words.js";

/** A set number of hands keeps the tables of a round in step. It gives every seat the first turn once. @param {RulesPicker} picker */
function usualLength({ game, rules }) {
  const named = rules.target !== games()[game].options.find(({ key }) => key === "target")?.default && !rules.partners;
  return rules.hands || (named ? 0 : (rules.players ?? games()[game].players));
}

/** @param {RulesPicker} picker */
function rulesOf({ rules }) {
  return "hands" in rules ? { ...rules, hands: Number(find("#length", HTMLSelectElement).value) } : rules;
}

/** @param {HTMLFormElement} form @param {RulesPicker} picker @param {boolean} newRules */
function update(form, picker, newRules) {
  const format = String(new FormData(form).get("format"));
  find("#format-hint").textContent = FORMATS[format].about;
  for (const part of form.querySelectorAll("[data-with-rounds]")) part.toggleAttribute("hidden", format === "solo");
  if (newRules) find("#length", HTMLSelectElement).value = String(usualLength(picker));
  form.querySelector("#rule-hands")?.closest("fieldset")?.toggleAttribute("hidden", true);
  find(".rules-in-words").textContent = describeRules(picker.game, rulesOf(picker)).join(" · ");
}

/** @param {Record<string, string>} fields @param {RulesPicker} picker */
async function create(fields, picker) {
  const { id } = await api("POST", "/api/events", {
    name: fields.name,
    format: fields.format,
    game: picker.game,
    rules: rulesOf(picker),
    rounds: fields.format === "solo" ? 1 : Number(fields.rounds),
    bots: fields.bots,
    turn_seconds: Number(fields.turn_seconds) || null,
    closes_at: fields.closes_at ? new Date(fields.closes_at).toISOString() : null,
    listed: "listed" in fields,
    auto_rounds: "auto_rounds" in fields,
    allow_programs: "allow_programs" in fields,
    late_entry: "late_entry" in fields,
  });
  await goTo(`/e/${id}`);
}

export function start() {
  const form = find("#new-event", HTMLFormElement);
  const picker = new RulesPicker(form);
  form.addEventListener("input", ({ target }) =>
    update(form, picker, target instanceof Element && target.matches('[name="game"], [name="preset"], #rule-target')),
  );
  update(form, picker, true);
  onSubmit("#new-event", (fields) => create(fields, picker));
}

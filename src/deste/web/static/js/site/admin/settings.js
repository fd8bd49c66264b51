/** Saves only what was edited, so that two administrators do not undo each other's changes. */

import { api } from "../../lib/api.js";
import { find } from "../../lib/dom.js";
import { formatNumber, t } from "../../lib/i18n.js";
import { onSubmit } from "../forms.js";

/** @param {HTMLInputElement} input */
function isEdited(input) {
  return input.type === "checkbox" ? input.checked !== input.defaultChecked : input.value !== input.defaultValue;
}

/** @param {HTMLInputElement} input */
function read(input) {
  if (input.type === "checkbox") return input.checked;
  if (input.inputMode === "decimal") return Number(input.value.replace(",", "."));
  return input.type === "number" ? input.valueAsNumber : input.value;
}

/** @param {HTMLFormElement} form */
async function save(form) {
  const inputs = [...form.querySelectorAll("input")];
  /** @type {Record<string, any>} */
  const changes = {};
  for (const input of inputs.filter(isEdited)) {
    const [key, part] = input.name.split(".");
    changes[key] = part ? { ...changes[key], [part]: read(input) } : read(input);
  }
  const settings = await api("PATCH", "/api/admin/settings", changes);
  for (const input of inputs) {
    const [key, part] = input.name.split(".");
    if (input.type === "checkbox") input.defaultChecked = settings[key];
    else if (input.inputMode === "decimal") input.defaultValue = formatNumber(settings[key]);
    else input.defaultValue = part ? settings[key][part] : settings[key];
  }
  form.reset();
  find(".brand span").textContent = settings.room_name;
  return t("Saved. The new values are in use.");
}

export function start() {
  onSubmit("#settings", (_fields, form) => save(form));
}

/** Saves only what was edited, so that two administrators do not undo each other's changes. */

import { api } from "../../lib/api.js";
import { find } from "../../lib/dom.js";
import { formatNumber, t } from "../../lib/i18n.js";
import { onSubmit } from "../forms.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/** @param {Control} control */
function read(control) {
  if (control instanceof HTMLInputElement && control.type === "checkbox") return control.checked;
  const numeric = control.type === "number" || control.inputMode === "decimal";
  return numeric ? Number(control.value.replace(",", ".")) : control.value;
}

/** @param {Control} control @param {any} value */
function write(control, value) {
  if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = value;
  else control.value = control.inputMode === "decimal" ? formatNumber(value) : value;
}

export function start() {
  const controls = /** @type {Control[]} */ ([...find("#settings").querySelectorAll("[name]")]);
  let saved = controls.map(read);

  onSubmit("#settings", async () => {
    /** @type {Record<string, any>} */
    const changes = {};
    for (const control of controls.filter((each, index) => read(each) !== saved[index])) {
      const [key, part] = control.name.split(".");
      changes[key] = part ? { ...changes[key], [part]: read(control) } : read(control);
    }
    const settings = await api("PATCH", "/api/admin/settings", changes);
    for (const control of controls) {
      const [key, part] = control.name.split(".");
      write(control, part ? settings[key][part] : settings[key]);
    }
    saved = controls.map(read);
    find(".brand span").textContent = settings.room_name;
    return t("Saved. The new values are in use.");
  });
}

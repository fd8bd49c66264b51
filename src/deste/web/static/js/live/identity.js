/** Becoming a guest, and a guest's name. */

import { attempt, tell } from "../board/notices.js";
import { api, ensurePlayer } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { reconnect } from "./connection.js";
import { store, tablePath } from "./store.js";

/** Makes a guest if need be, and names them. @param {string} [name] */
async function identify(name) {
  if (!name) await ensurePlayer();
  else if (!(await api("GET", "/api/me")).player) await api("POST", "/api/guests", { name });
  else if (name !== store.player?.name) await api("PATCH", "/api/me", { name });
}

/** The socket knows a visitor by the cookie that it opened with, so it opens again. @param {string} [name] */
export async function introduce(name) {
  await identify(name);
  reconnect();
}

/** @param {number} [seat] @param {string} [name] */
export function takeSeat(seat, name) {
  return attempt(async () => {
    const known = store.player && (!name || name === store.player.name);
    if (!known) await identify(name);
    try {
      await api("POST", `${tablePath}/seats`, { seat });
    } finally {
      if (!known) reconnect();
    }
  });
}

export function nameForm() {
  const field = el("input", { name: "name", value: store.player?.name, required: true, autocomplete: "nickname" });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      await introduce(field.value.trim());
      tell(t("Your name is saved."));
    });
  };
  const save = el("button", { class: "button" }, t("Save"));
  return el("form", { class: "name-form", onsubmit }, el("label", {}, t("Your name"), field), save);
}

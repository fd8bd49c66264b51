/** Becoming a guest, and a guest's name. */

import { attempt, tell } from "../board/notices.js";
import { api, ensurePlayer } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { oneAtATime } from "../lib/taps.js";

/** @typedef {import("./page.js").LivePage} LivePage */

/** Makes a guest if need be, and names them. @param {LivePage} page @param {string} [name] */
async function identify(page, name) {
  if (!name) await ensurePlayer();
  else if (!(await api("GET", "/api/me")).player) await api("POST", "/api/guests", { name });
  else if (name !== page.state.player?.name) await api("PATCH", "/api/me", { name });
}

/** The socket knows a visitor by the cookie that it opened with, so it opens again. @param {LivePage} page @param {string} [name] */
export async function introduce(page, name) {
  await identify(page, name);
  page.connection.reconnect();
}

/** @param {LivePage} page @param {number} [seat] @param {string} [name] */
export function takeSeat(page, seat, name) {
  return attempt(async () => {
    const known = page.state.player && (!name || name === page.state.player.name);
    if (!known) await identify(page, name);
    try {
      await api("POST", `${page.path}/seats`, { seat });
    } finally {
      if (!known) page.connection.reconnect();
    }
  });
}

/** @param {LivePage} page */
export function nameForm(page) {
  const field = el("input", { name: "name", value: page.state.player?.name, required: true, autocomplete: "nickname" });
  const rename = oneAtATime(() =>
    attempt(async () => {
      await introduce(page, field.value.trim());
      tell(t("Your name is saved."));
    }),
  );
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    rename();
  };
  const save = el("button", { class: "button" }, t("Save"));
  return el("form", { class: "name-form", onsubmit }, el("label", {}, t("Your name"), field), save);
}

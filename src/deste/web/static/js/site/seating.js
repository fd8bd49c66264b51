/** Getting from the home page to a table. */

import { api, ensurePlayer } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { goTo } from "./forms.js";

const page = find("#solo").dataset;

export const hasAccount = "hasAccount" in page;
/** The room takes no guests, and this visitor has no account. */
export const mustSignIn = "mustSignIn" in page;

/** @param {string} [next] where to go afterwards */
export function signInPath(next = "/") {
  return `/account?next=${encodeURIComponent(next)}`;
}

export function becomePlayer() {
  return mustSignIn ? goTo(signInPath()) : ensurePlayer();
}

/** @param {object} options the body of POST /api/tables */
export async function openTable(options) {
  await becomePlayer();
  const { id } = await api("POST", "/api/tables", options);
  await goTo(`/t/${id}`);
}

/** @param {string} id */
export async function joinTable(id) {
  await becomePlayer();
  await api("POST", `/api/tables/${id}/seats`, {});
  await goTo(`/t/${id}`);
}

/** An unlisted table with bots of the chosen level. @param {import("./presets.js").Preset} preset */
export function playBots({ game, rules }) {
  const level = find("#solo input:checked", HTMLInputElement).value;
  const seats = ["me", ...Array((rules.players ?? 4) - 1).fill(level)];
  return openTable({ game, rules, seats, listed: false, turn_seconds: Number(page.turnSeconds) });
}

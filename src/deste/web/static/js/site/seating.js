/** Getting from a page of the site to a table. */

import { api, ensurePlayer } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { playerCount } from "../lib/games.js";
import { recall } from "../lib/storage.js";
import { goTo } from "./forms.js";

export function hasAccount() {
  return "hasAccount" in find("#main").dataset;
}

/** The room takes no guests, and this visitor has no account. */
export function mustSignIn() {
  return "mustSignIn" in find("#main").dataset;
}

/** @param {string} [next] where to go afterwards */
export function signInPath(next = "/") {
  return `/account?next=${encodeURIComponent(next)}`;
}

export function becomePlayer() {
  return mustSignIn() ? goTo(signInPath()) : ensurePlayer();
}

/** @param {object} options the body of POST /api/tables @param {string} [query] for the table's page */
export async function openTable(options, query = "") {
  await becomePlayer();
  const { id } = await api("POST", "/api/tables", options);
  await goTo(`/t/${id}${query}`);
}

/** @param {string} id */
export async function joinTable(id) {
  await becomePlayer();
  await api("POST", `/api/tables/${id}/seats`, {});
  await goTo(`/t/${id}`);
}

/** An unlisted table with bots of the level chosen on the home page. @param {{ game: string, rules: import("../lib/games.js").Rules }} preset */
export function playBots({ game, rules }) {
  const level = find("#solo input:checked", HTMLInputElement).value;
  const seats = ["me", ...Array(playerCount(game, rules) - 1).fill(level)];
  const pace = recall("speed", "normal");
  return openTable({
    game,
    rules,
    seats,
    pace,
    listed: false,
    turn_seconds: Number(find("#solo").dataset.turnSeconds),
  });
}

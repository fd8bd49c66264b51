/** One tap to a game that people ask for by name, against bots or with friends. The last one is offered again. */

import { find } from "../lib/dom.js";
import { allPresets } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { attempt } from "./forms.js";
import { openTable, playBots } from "./seating.js";

/** @typedef {{ game?: string, preset?: string, company?: string }} Choice `company` is "bots" or "friends". */

/** @param {Choice} choice */
function presetOf({ game, preset }) {
  return allPresets().find((each) => each.game === game && each.name === preset);
}

/** @param {Choice} choice */
async function play({ game, preset, company }) {
  const found = presetOf({ game, preset });
  if (!found) return;
  remember("last-game", { game, preset, company });
  await (company === "bots" ? playBots(found) : openTable({ game, rules: found.rules, listed: false }));
}

function offerLastGame() {
  const last = recall("last-game", /** @type {Choice} */ ({}));
  const game = presetOf(last)?.title;
  if (!game) return;
  const button = find("#play-now");
  Object.assign(button.dataset, last);
  find("strong", HTMLElement, button).textContent = t("Play again");
  find("small", HTMLElement, button).textContent =
    last.company === "bots" ? t("{game}, against bots", { game }) : t("{game}, with friends", { game });
}

/** @param {HTMLElement} area */
function rememberLevel(area) {
  for (const input of area.querySelectorAll("input")) {
    if (input.value === recall("bot-level", "")) input.checked = true;
    input.addEventListener("change", () => remember("bot-level", input.value));
  }
}

export function startNamedGames() {
  const area = find("#solo");
  rememberLevel(area);
  offerLastGame();
  addEventListener("pageshow", offerLastGame);
  for (const button of area.querySelectorAll("button")) {
    if (button.dataset.preset) button.addEventListener("click", () => attempt(area, () => play(button.dataset), area));
  }
}

/** The line above the hand that says whose turn it is, the buttons that go with it, and the tab's title. */

import { announce } from "../board/notices.js";
import { isFull, ownSeat, seatName } from "../board/seating.js";
import { sound } from "../board/sound.js";
import { drawingOf, inPlay } from "../games/index.js";
import { el, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { arrange, button, keyed } from "../lib/keyed.js";
import { gameName } from "../lib/rules-text.js";
import { askHint, passSelected } from "./moves.js";

/** @typedef {import("./page.js").LivePage} LivePage */
/** @typedef {import("../board/types.js").Scene} Scene */

/** @param {Scene} scene */
function isMyTurn(scene) {
  const { status, seat, seats, chooser, view } = scene;
  // A full table opens the seats of those who do not come back to it.
  if (status === "waiting") return document.hidden && ownSeat(scene)?.ready === false && isFull(seats);
  if (status === "drawing") return seat !== null && chooser === seat;
  return status === "playing" && Boolean(view?.pick);
}

/** @param {Scene} scene */
function promptText(scene) {
  if (scene.status === "drawing") {
    if (typeof scene.chooser !== "number") return t("The lowest card deals first");
    if (isMyTurn(scene)) return t("You drew the highest card. Choose your seat");
    return t("{name} drew the highest card and chooses a seat", { name: seatName(scene, scene.chooser) });
  }
  if (scene.status !== "playing" || !inPlay(scene)) return "";
  if (scene.paused) return t("Paused until a player is back");
  if (ownSeat(scene)?.away) return t("You are away, so the clock plays for you");
  const special = drawingOf(scene).prompt?.(scene);
  if (special || isMyTurn(scene)) return special ?? t("Your turn");
  const [seat] = scene.view.to_act;
  return seat === undefined ? "" : t("To play: {name}", { name: seatName(scene, seat) });
}

/** @param {LivePage} page @param {Scene} scene */
function buttons(page, scene) {
  const own = ownSeat(scene);
  if (!own || own.left || scene.status === "over" || scene.status === "closed") return [];
  if (own.away || scene.paused) {
    const back = () =>
      button(t("I'm back"), () => page.request({ type: "back" }), { id: "back", class: "button gold" });
    return [keyed("back", back)];
  }
  if (!isMyTurn(scene)) return [];
  if (scene.status === "drawing") {
    return scene.seats.map((_, seat) => {
      const label = seat === scene.seat ? t("Stay here") : t("Swap: {name}", { name: seatName(scene, seat) });
      const attributes = { class: seat === scene.seat ? "button small gold" : "button small", "data-sit": seat };
      return keyed([seat, label], () => button(label, () => page.request({ type: "sit", seat }), attributes));
    });
  }
  const pass = () => button(t("Pass the cards"), () => passSelected(page), { id: "pass", class: "button gold" });
  return scene.view?.pick === 1 ? [] : [keyed("pass", pass)];
}

/** @param {LivePage} page @returns {(scene: Scene) => void} draws it */
export function setUpPrompt(page) {
  const [prompt, choices, hint, watching] = ["#prompt", "#choices", "#hint", "#watching"].map((id) => find(id));
  const roomTitle = document.title;
  /** @type {string | undefined} */
  let calledTurn;
  hint.addEventListener("click", () => askHint(page));
  return (scene) => {
    const text = promptText(scene);
    const mine = isMyTurn(scene) && !ownSeat(scene)?.away;
    arrange(prompt, text ? [keyed([text, mine], () => el("p", { class: mine ? "mine" : null }, text))] : []);
    arrange(choices, buttons(page, scene));
    choices
      .querySelector("#pass")
      ?.setAttribute("aria-disabled", String(page.state.selected.length !== scene.view?.pick));
    hint.hidden = !scene.table.hint || scene.seat === null || scene.status !== "playing";
    watching.hidden = scene.seat !== null;
    hint.setAttribute("aria-disabled", String(!mine));

    const title = `${gameName(scene.table.game)} · ${roomTitle}`;
    document.title = mine ? `● ${t("Your turn")} · ${title}` : title;
    const turn = `${scene.status} ${scene.turn}`;
    if (mine && calledTurn !== turn) {
      calledTurn = turn;
      announce(inPlay(scene) ? `${text}. ${drawingOf(scene).describe(scene)}` : text);
      if (document.hidden || !scene.table.hint) sound("turn");
    }
  };
}

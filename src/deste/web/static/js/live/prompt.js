/** The line above the hand that says whose turn it is, the buttons that go with it, and the tab's title. */

import { announce } from "../board/notices.js";
import { isFull, ownSeat, seatName } from "../board/seating.js";
import { sound } from "../board/sound.js";
import { drawingOf, inPlay } from "../games/index.js";
import { el, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { arrange, button, keyed } from "../lib/keyed.js";
import { gameName } from "../lib/rules-text.js";
import { oneAtATime } from "../lib/taps.js";
import { mayTakeSeatBack, offlineSeats, replaceableSeats, replaceButton } from "./absence.js";
import { callButtons, drawCalling } from "./calls.js";
import { takeSeat } from "./identity.js";
import { askHint, chooseCall, mayAct, passSelected } from "./moves.js";
import { setUpNotifications } from "./phone.js";

/** @typedef {import("./page.js").LivePage} LivePage */
/** @typedef {import("../board/types.js").Scene} Scene */

/** @param {Scene} scene */
function isMyTurn(scene) {
  const { status, seat, seats, chooser } = scene;
  // A full table opens the seats of those who do not come back to it.
  if (status === "waiting") return document.hidden && ownSeat(scene)?.ready === false && isFull(seats);
  if (status === "drawing") return seat !== null && chooser === seat;
  return status === "playing" && mayAct(scene);
}

/** The seats that play cannot go on without. @param {Scene} scene @param {number[]} seats */
function awaited(scene, seats) {
  const acting = scene.view?.to_act ?? [scene.chooser];
  return seats.filter((seat) => {
    const sitter = scene.seats[seat];
    return acting.includes(seat) && sitter.kind === "person" && !sitter.away;
  });
}

/** @param {LivePage} page @param {Scene} scene */
function promptText(page, scene) {
  if (mayTakeSeatBack(page, scene)) return t("A bot took your seat while you were offline");
  const missing = isMyTurn(scene) || scene.paused ? [] : awaited(scene, offlineSeats(page, scene));
  if (missing.length) return t("Waiting for {name}, who is offline", { name: seatName(scene, missing[0]) });
  if (scene.status === "drawing") {
    if (typeof scene.chooser !== "number") return t("The lowest card deals first");
    if (isMyTurn(scene)) return t("You drew the highest card. Choose your seat");
    return t("{name} drew the highest card and chooses a seat", { name: seatName(scene, scene.chooser) });
  }
  if (scene.status !== "playing" || !inPlay(scene)) return "";
  if (scene.paused) return t("Paused until a player is back");
  if (ownSeat(scene)?.away) return t("You are away, so the clock plays for you");
  const { calls, prompt } = drawingOf(scene);
  const special = calls?.kinds[page.state.calling ?? ""]?.prompt ?? prompt?.(scene);
  if (special || isMyTurn(scene)) return special ?? t("Your turn");
  const [seat] = scene.view.to_act;
  return seat === undefined ? "" : t("To play: {name}", { name: seatName(scene, seat) });
}

/** @param {LivePage} page @param {Scene} scene */
function buttons(page, scene) {
  const own = ownSeat(scene);
  if (mayTakeSeatBack(page, scene)) {
    const attributes = { id: "take-back", class: "button gold" };
    return [keyed("take back", () => button(t("Take my seat back"), () => takeSeat(page), attributes))];
  }
  if (!own || own.left || scene.status === "over" || scene.status === "closed") return [];
  if (own.away || scene.paused) {
    const back = () =>
      button(t("I'm back"), () => page.request({ type: "back" }), { id: "back", class: "button gold" });
    return [keyed("back", back)];
  }
  const finish = () =>
    button(t("Finish the hand"), () => page.request({ type: "finish" }), { id: "finish", class: "button gold" });
  if (scene.can_finish && page.state.latest?.can_finish) return [keyed("finish", finish)];
  if (!isMyTurn(scene)) {
    // The one whom the prompt names.
    const [seat] = awaited(scene, offlineSeats(page, scene));
    const replace = () => replaceButton(page, seat, "button gold");
    return replaceableSeats(page, scene).includes(seat) ? [keyed(["replace", seat], replace)] : [];
  }
  if (scene.status === "drawing") {
    return scene.seats.map((_, seat) => {
      const label = seat === scene.seat ? t("Stay here") : t("Swap: {name}", { name: seatName(scene, seat) });
      const attributes = { class: seat === scene.seat ? "button small gold" : "button small", "data-sit": seat };
      return keyed([seat, label], () => button(label, () => page.request({ type: "sit", seat }), attributes));
    });
  }
  if (inPlay(scene) && scene.view.calls.length) return callButtons(scene, (call) => chooseCall(page, call));
  const pass = () => button(t("Pass the cards"), () => passSelected(page), { id: "pass", class: "button gold" });
  return scene.view?.pick === 1 ? [] : [keyed("pass", pass)];
}

/** @param {LivePage} page @returns {(scene: Scene) => void} draws it */
export function setUpPrompt(page) {
  const [prompt, choices, hint, watching] = ["#prompt", "#choices", "#hint", "#watching"].map((id) => find(id));
  const roomTitle = document.title;
  /** @type {string | undefined} */
  let calledTurn;
  const notify = setUpNotifications();
  hint.addEventListener(
    "click",
    oneAtATime(() => askHint(page)),
  );
  return (scene) => {
    const text = promptText(page, scene);
    const mine = isMyTurn(scene) && !ownSeat(scene)?.away;
    arrange(prompt, text ? [keyed([text, mine], () => el("p", { class: mine ? "mine" : null }, text))] : []);
    arrange(choices, buttons(page, scene));
    prompt.classList.toggle("beside-choices", choices.hasChildNodes() && scene.seat !== null);
    drawCalling(page, scene);
    choices
      .querySelector("#pass")
      ?.setAttribute("aria-disabled", String(page.state.selected.length !== scene.view?.pick));
    hint.hidden = !scene.table.hint || scene.seat === null || scene.status !== "playing";
    watching.hidden = scene.seat !== null;
    hint.setAttribute("aria-disabled", String(!mine));

    const title = `${gameName(scene.table.game)} · ${roomTitle}`;
    document.title = mine ? `● ${t("Your turn")} · ${title}` : title;
    notify(scene, mine ? text : null);
    const turn = `${scene.status} ${scene.turn}`;
    if (mine && calledTurn !== turn) {
      calledTurn = turn;
      announce(inPlay(scene) ? `${text}. ${drawingOf(scene).describe(scene)}` : text);
      if (document.hidden || !scene.table.alone) sound("turn");
    }
  };
}

/** Actions other than a plain card. A call made with a card is a switch, and any other is a button. */

import { drawingOf } from "../games/index.js";
import { el, find } from "../lib/dom.js";
import { keyed } from "../lib/keyed.js";

/** @typedef {import("./page.js").LivePage} LivePage */
/** @typedef {import("../board/types.js").InPlay} InPlay */
/** @typedef {import("../board/types.js").Call & { word: string, withCard: boolean }} OpenCall */

/** One for each kind of call that is open now. @param {import("../board/types.js").Scene} scene @returns {OpenCall[]} */
export function openCalls(scene) {
  return Object.entries(drawingOf(scene).calls?.kinds ?? {}).flatMap(([word, kind]) => {
    const action = scene.view?.calls.find((each) => each.split(" ")[0] === word);
    return action ? [{ ...kind, word, withCard: action !== word }] : [];
  });
}

/** @param {InPlay} scene @param {(call: OpenCall) => void} choose */
export function callButtons(scene, choose) {
  return openCalls(scene).map((call) => {
    const { word, label, key, withCard } = call;
    const detail = call.detail?.(scene);
    const attributes = { type: "button", "data-call": word, "aria-keyshortcuts": key, onclick: () => choose(call) };
    return keyed([word, detail], () =>
      withCard
        ? el("button", { ...attributes, class: "call-switch", role: "switch" }, label)
        : el(
            "button",
            { ...attributes, class: "button answer" },
            el("strong", {}, label),
            " ",
            el("small", {}, detail),
          ),
    );
  });
}

/** Shows whether a tap on a card will make a call. @param {LivePage} page @param {import("../board/types.js").Scene} scene */
export function drawCalling({ state: { calling } }, scene) {
  const mayCall = scene.seat !== null && scene.status === "playing" && drawingOf(scene).calls?.inUse(scene.table.rules);
  find("#choices").classList.toggle("reserved", Boolean(mayCall));
  for (const each of document.querySelectorAll(".call-switch")) {
    each.setAttribute("aria-checked", String(each.getAttribute("data-call") === calling));
  }
  find("#felt").classList.toggle("calling", Boolean(calling));
}

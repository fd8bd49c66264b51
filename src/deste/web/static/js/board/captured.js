/** The cards that a seat has taken, in a pile beside it. */

import { arrange, keyed } from "../lib/keyed.js";
import { faceDown, faceUp } from "./cards.js";

/** @param {HTMLElement} holder @param {import("./types.js").Captured | null} captured */
export function drawCaptured(holder, captured) {
  const { count = 0, crosswise = 0, shown = null, text = "" } = captured ?? {};
  const across = Array.from({ length: crosswise }, (_, index) =>
    keyed(["across", index], () => faceDown({ class: "card crosswise" })),
  );
  const cards = arrange(holder, [
    ...across,
    ...(count ? [keyed("pile", () => faceDown({ class: "card pile" }))] : []),
    ...(shown ? [keyed(shown, () => faceUp(shown, { class: "card shown" }))] : []),
  ]);
  for (const [index, card] of cards.entries()) card.style.setProperty("--index", String(index));
  holder.style.setProperty("--count", String(crosswise));
  holder.style.setProperty("--thickness", String(count / 52));
  holder.setAttribute("aria-label", text);
  holder.setAttribute("aria-hidden", String(!cards.length));
}

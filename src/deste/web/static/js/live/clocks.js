/** The time left, as a ring and a number on each plate. The clocks themselves are the server's. */

import { partOfSeat } from "../board/felt.js";
import { announce } from "../board/notices.js";
import { sound } from "../board/sound.js";
import { tn } from "../lib/i18n.js";

/** @typedef {import("./page.js").LivePage} LivePage */

const HURRY_SECONDS = 5;

/** @param {LivePage} page @returns {() => void} draws them */
export function setUpClocks(page) {
  /** @type {number | null | undefined} */
  let warnedTurn;
  const draw = () =>
    drawClocks(page, (seconds) => {
      if (warnedTurn === page.state.latest?.turn) return;
      warnedTurn = page.state.latest?.turn;
      sound("hurry");
      announce(tn("{n} second left", "{n} seconds left", seconds));
    });
  setInterval(draw, 200);
  return draw;
}

/** @param {LivePage} page @param {(seconds: number) => void} warn */
function drawClocks(page, warn) {
  const { latest: state, receivedAt } = page.state;
  if (!state) return;
  const full = state.table.turn_seconds * 1000;
  for (const [seat, element] of document.querySelectorAll(".seat").entries()) {
    const given = state.clocks?.[seat] ?? null;
    const sitter = state.seats[seat];
    const running =
      given !== null && full > 0 && sitter.kind === "person" && !sitter.away && element.matches(".acting");
    // A deadline includes the rest for an animation, which is not the player's to see.
    const left = running ? Math.min(Math.max(given - (Date.now() - receivedAt), 0), full) : 0;
    const seconds = Math.ceil(left / 1000);
    const hurry = running && seconds <= Math.min(HURRY_SECONDS, full / 2000);
    const clock = partOfSeat(seat, ".clock");
    clock.hidden = !running;
    const text = seconds < 60 ? `${seconds}` : `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
    if (clock.textContent !== text) clock.textContent = text;
    partOfSeat(seat, ".avatar").style.setProperty("--time", running ? (left / full).toFixed(3) : "1");
    element.classList.toggle("hurry", hurry);
    if (hurry && seat === state.seat) warn(seconds);
  }
}

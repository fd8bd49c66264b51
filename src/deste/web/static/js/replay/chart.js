/** Each side's score from the first move to the last. */

import { seatNames, sidesOf } from "../board/seating.js";
import { drawingOf } from "../games/index.js";
import { el, fill, find, svg } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [300, 112, 26, 8];

/**
 * @param {import("../board/types.js").Scene} scene @param {import("./types.js").Frame[]} frames @param {(move: number) => void} go
 * @returns {(move: number) => void} moves the cursor
 */
export function drawChart(scene, frames, go) {
  const scores = frames.map(({ view }) => drawingOf(scene).runningScores?.(view) ?? view.scores);
  const low = scores.reduce((least, row) => Math.min(least, ...row), 0);
  const high = scores.reduce((most, row) => Math.max(most, ...row), 1);
  const step = (WIDTH - LEFT - MARGIN) / (frames.length - 1);
  const x = (/** @type {number} */ move) => (LEFT + move * step).toFixed(1);
  const y = (/** @type {number} */ score) => HEIGHT - MARGIN - ((score - low) / (high - low)) * (HEIGHT - 2 * MARGIN);

  const grid = [...new Set([low, Math.round((low + high) / 2), high])].flatMap((score) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(score)}H${WIDTH - MARGIN}` }),
    svg("text", { x: LEFT - 5, y: y(score) + 3.5 }, score),
  ]);
  const sides = sidesOf(scene);
  const lines = sides.map(([seat], colour) => {
    const steps = scores.map((row, move) =>
      row[seat] === scores[move - 1]?.[seat] ? "" : `H${x(move)}V${y(row[seat])}`,
    );
    return svg("path", { "data-colour": colour, d: `M${LEFT} ${y(0)}${steps.join("")}H${WIDTH - MARGIN}` });
  });
  const cursor = svg("path", { class: "cursor" });
  const attributes = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("The score, move by move") };
  const picture = svg("svg", attributes, grid, lines, cursor);
  picture.addEventListener("click", ({ clientX }) => {
    const box = picture.getBoundingClientRect();
    go(Math.round((((clientX - box.x) / box.width) * WIDTH - LEFT) / step));
  });
  const legend = sides.map((side, colour) => {
    const sample = svg(
      "svg",
      { viewBox: "0 0 22 8", "aria-hidden": true },
      svg("path", { "data-colour": colour, d: "M0 4H22" }),
    );
    return el("span", {}, sample, el("bdi", {}, seatNames(scene, side)));
  });
  fill(find("#chart"), picture, el("p", {}, legend));
  return (move) => cursor.setAttribute("d", `M${x(move)} 0V${HEIGHT}`);
}

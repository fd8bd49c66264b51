/** Each side's score as a line. The end of a match and the replay share it. */

import { el, svg } from "../lib/dom.js";
import { seatNames, sidesOf } from "./seating.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [300, 112, 28, 10, 8, 18];
const MOST_LABELS = 8;

/**
 * `totals` has every seat's score at each point, starting from point 0. A place on the chart may lie between two points.
 * @param {import("./types.js").Scene} scene @param {number[][]} totals @param {string} label
 */
export function scoreChart(scene, totals, label) {
  const low = Math.min(0, ...totals.flat());
  const high = Math.max(1, ...totals.flat());
  const last = totals.length - 1;
  const step = (WIDTH - LEFT - RIGHT) / last;
  const x = (/** @type {number} */ place) => (LEFT + place * step).toFixed(1);
  const y = (/** @type {number} */ score) => TOP + ((high - score) / (high - low)) * (HEIGHT - TOP - BOTTOM);

  const grid = [...new Set([low, Math.round((low + high) / 2), high])].flatMap((score) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(score)}H${WIDTH - RIGHT}` }),
    svg("text", { x: LEFT - 5, y: y(score) + 3.5 }, score),
  ]);
  const numbers = [...totals.keys()]
    .filter((point) => point && point % Math.ceil(last / MOST_LABELS) === 0)
    .map((point) => svg("text", { class: "point", x: x(point), y: HEIGHT - 3 }, point));
  const sides = sidesOf(scene);
  const lines = sides.map(([seat], colour) => {
    const points = totals.map((row, point) => `${x(point)} ${y(row[seat]).toFixed(1)}`);
    return svg("path", { "data-colour": colour, d: `M${points.join("L")}` });
  });
  const cursor = svg("path", { class: "cursor" });
  const dots = svg("g");
  const attributes = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label };
  const picture = svg("svg", attributes, grid, numbers, lines, cursor, dots);
  const legend = sides.map((side, colour) => {
    const line = svg("path", { "data-colour": colour, d: "M0 4H22" });
    const sample = svg("svg", { viewBox: "0 0 22 8", "aria-hidden": true }, line);
    return el("span", {}, sample, el("bdi", {}, seatNames(scene, side)));
  });
  return {
    chart: el("div", { class: "score-chart" }, picture, el("p", {}, legend)),
    /** @param {number} clientX */
    placeAt(clientX) {
      const box = picture.getBoundingClientRect();
      return Math.min(Math.max((((clientX - box.x) / box.width) * WIDTH - LEFT) / step, 0), last);
    },
    /** Puts these circles on a seat's line, instead of the last ones. @param {number} seat @param {[number, SVGElement][]} circles each with its place */
    pin(seat, circles) {
      for (const [place, circle] of circles) {
        const [from, to] = [Math.floor(place), Math.ceil(place)].map((point) => totals[point][seat]);
        circle.setAttribute("cx", x(place));
        circle.setAttribute("cy", y(from + (to - from) * (place % 1)).toFixed(1));
      }
      dots.replaceChildren(...circles.map(([, circle]) => circle));
    },
    /** @param {number} place */
    mark: (place) => cursor.setAttribute("d", `M${x(place)} 0V${HEIGHT - BOTTOM}`),
  };
}

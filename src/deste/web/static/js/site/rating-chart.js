/** A player's rating after each rated match, as a line. */

import { el, fill, svg } from "../lib/dom.js";
import { formatDate, t } from "../lib/i18n.js";

const STEP = 25;

/** Matches are spaced evenly: people play in bursts. @param {Element} area @param {[at: number, rating: number][]} history */
export function drawRatingChart(area, history) {
  const ratings = history.map(([, rating]) => rating);
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const floor = Math.floor((lowest - 1) / STEP) * STEP;
  const ceiling = Math.ceil((highest + 1) / STEP) * STEP;
  const heights = ratings.map((rating) => ((100 * (ceiling - rating)) / (ceiling - floor)).toFixed(1));
  if (heights.length === 1) heights.push(heights[0]);
  const points = heights.map((y, index) => `${((100 * index) / (heights.length - 1)).toFixed(2)},${y}`).join(" ");
  const label = t("Rating chart: lowest {lowest}, highest {highest}", { lowest, highest });
  const days = [history[0], history[history.length - 1]].map(([at]) => formatDate(at, { time: false }));
  fill(
    area,
    axis("ratings", [ceiling, floor]),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
      svg("polygon", { points: `0,100 ${points} 100,100` }),
      svg("polyline", { points }),
      svg("line", { x1: 99.99, x2: 100, y1: heights.at(-1), y2: heights.at(-1) }),
    ),
    axis("dates", [...new Set(days)]),
  );
}

/** @param {string} kind @param {(string | number)[]} ends */
function axis(kind, ends) {
  return el("div", { class: `axis ${kind}`, "aria-hidden": true }, ...ends.map((end) => el("span", {}, end)));
}

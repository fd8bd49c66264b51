/** The replay's chart, which marks the position and the mistakes, and jumps to where it is clicked. */

import { scoreChart } from "../board/score-chart.js";
import { formatPoints } from "../coach/reason.js";
import { fill, find, svg } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/**
 * A match of one hand is drawn move by move, from `scoresByMove`. A longer one is drawn hand by hand.
 * @param {import("../board/types.js").Scene} scene @param {import("./timeline.js").Timeline} timeline
 * @param {number[][]} scoresByMove @param {(position: number) => void} go
 * @returns {(state: import("./page.js").PageState) => void} marks the position, and the review's mistakes
 */
export function drawChart(scene, timeline, scoresByMove, go) {
  const { hands, deals } = timeline;
  const byMove = hands.length === 1;
  const { chart, placeAt, mark, pin } = byMove
    ? scoreChart(scene, scoresByMove, t("The score, move by move"))
    : scoreChart(scene, [scene.seats.map(() => 0), ...hands.map(({ scores }) => scores)], t("The score, hand by hand"));
  /** How many moves one step of the chart has. @param {number} hand */
  const span = (hand) => (byMove ? 1 : hands[hand].last - hands[hand].first);
  find("svg", SVGElement, chart).addEventListener("click", ({ clientX }) => {
    const place = placeAt(clientX);
    const hand = Math.min(Math.floor(place), hands.length - 1);
    go(deals[hand] + Math.round((place - hand) * span(hand)));
  });
  fill(find("#chart"), chart);
  /** @param {number} position */
  const placeOf = (position) => {
    const { hand, frame } = timeline.at(position);
    return hand + frame / span(hand);
  };
  /** @type {import("./types.js").Review | null | undefined} */
  let pinned;
  return ({ position, seat, reviews }) => {
    mark(placeOf(position));
    const review = reviews[seat]?.review;
    if (review === pinned) return;
    pinned = review;
    const mistakes = review?.choices.filter(({ mistake }) => mistake) ?? [];
    const dots = mistakes.map(({ frame, loss }) => {
      const at = timeline.beforeNext(frame);
      return /** @type {[number, SVGElement]} */ ([placeOf(at), mistakeDot(loss, () => go(at))]);
    });
    pin(seat, dots);
  };
}

/** The dearer the mistake, the larger. @param {number} loss @param {() => void} open */
function mistakeDot(loss, open) {
  const onclick = (/** @type {Event} */ event) => {
    event.stopPropagation();
    open();
  };
  const title = svg("title", {}, `${t("Expected points lost")}: ${formatPoints(loss)}`);
  return svg(
    "circle",
    { class: "mistake-dot", r: Math.min(1.5 + 1.3 * Math.sqrt(loss), 7).toFixed(1), onclick },
    title,
  );
}

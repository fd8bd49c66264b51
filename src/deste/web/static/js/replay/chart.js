/** The replay's chart, which marks the position and jumps to where it is clicked. */

import { scoreChart } from "../board/score-chart.js";
import { fill, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/**
 * A match of one hand is drawn move by move, from `scoresByMove`. A longer one is drawn hand by hand.
 * @param {import("../board/types.js").Scene} scene @param {import("./timeline.js").Timeline} timeline
 * @param {number[][]} scoresByMove @param {(position: number) => void} go
 * @returns {(position: number) => void} moves the mark
 */
export function drawChart(scene, timeline, scoresByMove, go) {
  const { hands, deals } = timeline;
  const byMove = hands.length === 1;
  const { chart, placeAt, mark } = byMove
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
  return (position) => {
    const { hand, frame } = timeline.at(position);
    mark(hand + frame / span(hand));
  };
}

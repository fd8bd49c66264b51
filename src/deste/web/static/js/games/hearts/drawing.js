/** Hearts: the pass, the trick and the last trick. */

import { cardName, cardNames, chip, chips, faceUp } from "../../board/cards.js";
import { collect, handOut, partOfSeat } from "../../board/felt.js";
import { handTitle } from "../../board/match-length.js";
import { announce, moment, tell } from "../../board/notices.js";
import { seatName, stepsFromNearest } from "../../board/seating.js";
import { sound } from "../../board/sound.js";
import { el } from "../../lib/dom.js";
import { t, tn } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { keyed, sentence } from "../../lib/keyed.js";

/**
 * @typedef {object} Fields
 * @property {"pass" | "play" | "over"} phase
 * @property {"left" | "right" | "across" | "none"} direction
 * @property {string[]} passed
 * @property {string[]} received
 * @property {Play[]} trick
 * @property {Play[]} last_trick
 * @property {number | null} last_trick_winner
 * @property {number[]} taken
 * @property {number[]} tricks
 * @property {number | null} queen_taker
 * @property {boolean} hearts_broken
 * @property {number} dealer
 * @property {string | null} why_not
 * @property {number | null} [winner] the page's own: whose card takes the trick that is still on the table
 * @typedef {import("../../board/types.js").Play} Play
 * @typedef {import("../../board/types.js").View & Fields} View
 * @typedef {import("../../board/types.js").InPlay<View>} Scene
 */

const PLACES = ["bottom", "left", "top", "right"];
const PASS_OFFSETS = { left: 1, across: 2, right: 3, none: 0 };
const PASSES = {
  left: t("Passing left"),
  across: t("Passing across"),
  right: t("Passing right"),
  none: t("No passing"),
};

/** @type {Record<string, string>} */
const RULES = {
  must_lead_two_of_clubs: t("The first trick starts with the two of clubs."),
  hearts_not_broken: t("You cannot lead a heart until hearts are broken."),
  must_follow_suit: t("You must follow suit."),
  no_points_on_first_trick: t("No heart and no queen of spades on the first trick."),
};

/** @param {Scene} scene @param {Play} play */
function placed(scene, { seat, card }) {
  const label = `${seatName(scene, seat)}: ${cardName(card)}`;
  return faceUp(card, {
    class: seat === scene.view.winner ? "card won" : "card",
    "data-place": PLACES[stepsFromNearest(scene, seat)],
    "aria-label": label,
  });
}

/** @param {Scene} scene */
function trick(scene) {
  const { phase, direction } = scene.view;
  if (phase === "pass") {
    const make = () => el("p", { class: "passing", "data-direction": direction }, icon("arrow"), PASSES[direction]);
    return [keyed(direction, make)];
  }
  return scene.view.trick.map((play) =>
    keyed([play, play.seat === scene.view.winner, stepsFromNearest(scene, 0)], () => placed(scene, play)),
  );
}

/** @param {Scene} scene */
function corners(scene) {
  const { last_trick, last_trick_winner, hand_number, hearts_broken } = scene.view;
  const lastTrick = () => {
    const cards = last_trick.map(({ seat, card }) => {
      const small = chip(card);
      small.dataset.place = PLACES[stepsFromNearest(scene, seat)];
      small.classList.toggle("won", seat === last_trick_winner);
      small.setAttribute("aria-label", `${seatName(scene, seat)}: ${cardName(card)}`);
      return small;
    });
    return el("div", { class: "corner last-trick" }, el("p", {}, t("Last trick")), el("div", {}, cards));
  };
  const progress = () =>
    el(
      "div",
      { class: "corner progress" },
      el("p", {}, handTitle(scene)),
      hearts_broken && el("p", { class: "broken" }, icon("heart"), t("Hearts are broken")),
    );
  return [
    ...(last_trick.length ? [keyed([last_trick, stepsFromNearest(scene, 0)], lastTrick)] : []),
    keyed([hand_number, hearts_broken], progress),
  ];
}

/** @param {Scene} scene @param {number} seat */
function captured({ view: { tricks, queen_taker } }, seat) {
  const shown = seat === queen_taker ? "QS" : null;
  const text = [tn("{n} trick", "{n} tricks", tricks[seat]), shown && cardName(shown)].filter(Boolean).join(", ");
  return { count: 4 * tricks[seat], shown, text };
}

/** @type {import("../../board/types.js").Drawing<View>["animations"]} */
const animations = {
  deal(_, { goal, arrive }) {
    handOut(() => partOfSeat(goal.view.dealer, ".avatar"), arrive);
    sound("deal");
    if (goal.view.direction === "none") tell(t("No cards are passed in this hand."));
  },
  pass({ seat }, { goal, now, change }) {
    announce(t("{name} has chosen three cards.", { name: seatName(goal, seat) }));
    change({ hand_sizes: now().view.hand_sizes.map((size, other) => (other === seat ? 10 : size)) });
  },
  exchange(_, { goal, arrive }) {
    const { direction, received } = goal.view;
    handOut((seat) => partOfSeat((seat + 4 - PASS_OFFSETS[direction]) % 4, ".avatar"), arrive);
    sound("deal");
    if (received.length) announce(t("Received: {cards}", { cards: cardNames(received) }));
  },
  hearts_broken(_, { change }) {
    change({ hearts_broken: true });
    announce(t("Hearts are broken"));
  },
  async trick({ seat, points }, { goal, now, change, rest }) {
    const name = seatName(goal, seat);
    announce(tn("{name} takes the trick: {n} point.", "{name} takes the trick: {n} points.", points, { name }));
    change({ winner: seat });
    await rest(800);
    collect(seat);
    if (points) sound("capture");
    const { trick, taken, tricks, queen_taker } = now().view;
    /** @param {number[]} counts @param {number} more */
    const adding = (counts, more) => counts.map((count, other) => (other === seat ? count + more : count));
    change({
      trick: [],
      winner: null,
      last_trick: trick,
      last_trick_winner: seat,
      taken: adding(taken, points),
      tricks: adding(tricks, 1),
      queen_taker: trick.some(({ card }) => card === "QS") ? seat : queen_taker,
    });
    await rest(200);
  },
  async hand_end({ moon }, { goal, rest }) {
    if (moon === null) return;
    moment(t("Shot the moon!"), seatName(goal, moon));
    sound("fanfare");
    await rest(1200);
  },
};

/** @param {Scene} scene */
function prompt(scene) {
  const { seat, view } = scene;
  if (view.phase !== "pass") return null;
  if (seat === null || !view.pick) return t("Waiting for everyone to choose three cards");
  const name = seatName(scene, (seat + PASS_OFFSETS[view.direction]) % 4);
  return t("Choose three cards. They go to: {name}", { name });
}

/** @param {{ hearts: number[], queen: number, jack: number | null, moon: number | null }} hand */
function breakdown({ hearts, queen, jack, moon }) {
  /** @param {string | Node} label @param {number | null} holder @param {() => string | Node} value */
  const row = (label, holder, value) =>
    holder === null ? [] : [{ label, cells: hearts.map((_, seat) => (seat === holder ? value() : "–")) }];
  return [
    { label: t("Hearts taken"), cells: hearts.map((count) => count || "–") },
    ...row(chip("QS"), queen, () => "13"),
    ...row(chip("JD"), jack, () => "−10"),
    ...row(t("Shot the moon!"), moon, () =>
      el("span", { role: "img", "aria-label": t("Shot the moon!") }, icon("star")),
    ),
  ];
}

/** @type {import("../../board/types.js").Drawing<View>} */
export const hearts = {
  places: () => PLACES,
  handSize: 13,
  groupsBy: "suit",
  captured,
  middle: trick,
  corners,
  animations,
  prompt,
  breakdown,
  afterPlay: (view, play) => ({ trick: [...view.trick, play] }),
  runningScores: ({ scores, taken, phase }) =>
    scores.map((score, seat) => score + (phase === "over" ? 0 : taken[seat])),
  whyNot: ({ why_not }) => (why_not ? RULES[why_not] : null),
  fresh: ({ hand, received }) => (hand.length === 13 ? received : []),
  stats: ({ view: { taken } }, seat) => [
    { icon: "heart", count: taken[seat], text: t("This hand: {points}", { points: taken[seat] }) },
  ],
  notes: ({ view: { passed, received } }) => [
    passed.length ? el("p", {}, sentence(t("Passed: {cards}"), { cards: chips(passed) })) : "",
    received.length ? el("p", {}, sentence(t("Received: {cards}"), { cards: chips(received) })) : "",
    el("p", {}, t("The lowest score wins.")),
  ],
  describe(scene) {
    const { phase, direction, trick, queen_taker } = scene.view;
    if (phase === "pass") return PASSES[direction];
    const cards = cardNames(trick.map(({ card }) => card));
    const queen =
      queen_taker === null ? "" : t("{name} has taken the queen of spades.", { name: seatName(scene, queen_taker) });
    return `${cards ? t("In the trick: {cards}.", { cards }) : t("No card has been led.")} ${queen}`.trim();
  },
};

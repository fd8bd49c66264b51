/** Pişti: a pile that shows only its top card, and a deck. */

import { cardName, chip, faceDown, faceUp } from "../../board/cards.js";
import { collect, handOut } from "../../board/felt.js";
import { boxOf, flyAway } from "../../board/motion.js";
import { announce, moment, tell } from "../../board/notices.js";
import { seatName } from "../../board/seating.js";
import { sound } from "../../board/sound.js";
import { el, find } from "../../lib/dom.js";
import { t, tn } from "../../lib/i18n.js";
import { keyed, sentence } from "../../lib/keyed.js";

/**
 * @typedef {object} Fields
 * @property {string | null} top
 * @property {number} pile_size
 * @property {number} deck_size
 * @property {number[]} hand_points
 * @property {number[]} captured
 * @property {number[]} pistis
 * @property {string | null} [covered] the page's own: the old top card, while a new one lands on it
 * @typedef {import("../../board/types.js").View & Fields} View
 * @typedef {import("../../board/types.js").InPlay<View>} Scene
 * @typedef {import("../../board/types.js").Animation<View>} Animation
 * @typedef {import("../../board/types.js").TableEvent} TableEvent
 */

/** Pişti goes to the right. */
const PLACES = [
  ["bottom", "top"],
  ["bottom", "right", "left"],
  ["bottom", "right", "top", "left"],
];
const MOST_BACKS = 4;

/** @type {Record<string, () => string | Node>} */
const POINT_LABELS = {
  ace: () => t("Aces"),
  jack: () => t("Jacks"),
  two_of_clubs: () => chip("2C"),
  ten_of_diamonds: () => chip("TD"),
  pisti: () => t("Piştis"),
  most_cards: () => t("Most cards"),
};

/** @param {Scene} scene */
function pile({ view: { top, covered, pile_size, last } }) {
  const shown = [covered, top].filter((card) => typeof card === "string");
  const backs = Array.from({ length: Math.min(pile_size - shown.length, MOST_BACKS) }, (_, depth) =>
    keyed(depth, () => faceDown({ "data-depth": depth })),
  );
  const takes = covered && top && (top[0] === "J" || top[0] === covered[0]);
  const faces = shown.map((card) => keyed(card, () => faceUp(card, { "data-takes": Boolean(takes) && card === top })));
  const caption = () => {
    if (top) return tn("{n} card", "{n} cards", pile_size);
    return last ? sentence(t("Last card: {card}"), { card: chip(last.card) }) : "";
  };
  return [
    keyed("spot", () => el("div", { class: "spot" })),
    ...backs,
    ...faces,
    keyed(["size", pile_size, last], () => el("p", { class: "pile-size" }, caption())),
  ];
}

/** @param {Scene} scene */
function deck({ view: { deck_size } }) {
  const make = () =>
    el(
      "div",
      { class: "corner deck", role: "img", "aria-label": tn("Deck: {n} card", "Deck: {n} cards", deck_size) },
      deck_size ? faceDown() : el("div", { class: "spot" }),
      el("span", { class: "count" }, deck_size),
    );
  return [keyed(["deck", deck_size], make)];
}

/** @param {Animation} animation @param {() => void} redraw */
function deal(animation, redraw = animation.arrive) {
  handOut(() => document.querySelector(".deck .card") ?? find("#middle"), redraw);
  sound("deal");
}

/** @param {TableEvent} event @param {Animation} animation */
async function take({ seat, count }, { goal, now, change, rest }) {
  announce(tn("{name} takes {n} card.", "{name} takes {n} cards.", count, { name: seatName(goal, seat) }));
  collect(seat);
  sound("capture");
  const { scores, hand_points, captured, pistis } = goal.view;
  // At the end of a hand the goal's counters may be those of the next one.
  const counters = goal.view.sheet.length === now().view.sheet.length ? { scores, hand_points, captured, pistis } : {};
  change({ top: null, covered: null, pile_size: 0, ...counters });
  await rest(200);
}

/** @type {import("../../board/types.js").Drawing<View>["animations"]} */
const animations = {
  async capture(event, animation) {
    if (event.pisti) {
      moment(t("Pişti!"), seatName(animation.goal, event.seat));
      sound("fanfare");
    }
    await animation.rest(event.pisti ? 1000 : 500);
    await take(event, animation);
  },
  async sweep(event, animation) {
    tell(t("{name} captured last, and takes the rest.", { name: seatName(animation.goal, event.seat) }));
    await animation.rest(1000);
    await take(event, animation);
  },
  hand_end({ lines }, { change }) {
    /** @param {string} name */
    const counts = (name) => lines.find((/** @type {{ key: string }} */ { key }) => key === name).counts;
    change({ captured: counts("most_cards"), pistis: counts("pisti") });
  },
  refill: (_, animation) => deal(animation),
  async deal({ buried }, animation) {
    if (!buried.length) return deal(animation);
    deal(animation, () => animation.arrive({ top: buried[0], legal: [], pick: 0, to_act: [] }));
    tell(t("A jack cannot start on top, so it goes under the pile."));
    for (const next of [...buried.slice(1), animation.goal.view.top]) {
      announce(cardName(animation.now().view.top ?? next));
      await animation.rest(1100 / buried.length);
      const middle = find("#middle");
      const pileBox = boxOf(middle);
      pileBox.y += pileBox.height / 6;
      flyAway(middle.querySelectorAll("[data-card]"), pileBox, 0.8);
      animation.change({ top: next });
    }
  },
};

/** @param {Scene} scene */
function pointValues({ table: { rules } }) {
  const values = Object.entries(POINT_LABELS).map(([key, label]) =>
    el("div", {}, el("dt", {}, label()), el("dd", {}, rules[key])),
  );
  const mars = tn(
    "A win by more than {n} point is a mars.",
    "A win by more than {n} points is a mars.",
    rules.mars_margin,
  );
  return [
    el("h2", {}, t("Point values")),
    el("dl", { class: "values" }, values),
    rules.target || rules.hands ? "" : el("p", {}, mars),
  ];
}

/** @type {import("../../board/types.js").Drawing<View>} */
export const pisti = {
  places: (players) => PLACES[players - 2],
  handSize: 4,
  groupsBy: "rank",
  captured: ({ view: { captured, pistis } }, seat) => ({
    count: captured[seat],
    crosswise: pistis[seat],
    text: `${tn("{n} card", "{n} cards", captured[seat])}, ${tn("{n} pişti", "{n} piştis", pistis[seat])}`,
  }),
  middle: pile,
  corners: deck,
  animations,
  notes: pointValues,
  afterPlay: (view, { card }) => ({ top: card, covered: view.top, pile_size: view.pile_size + 1 }),
  stats: ({ view: { captured, pistis } }, seat) => [
    { icon: "cards", count: captured[seat], text: tn("{n} card", "{n} cards", captured[seat]) },
    { icon: "star", count: pistis[seat], text: tn("{n} pişti", "{n} piştis", pistis[seat]) },
  ],
  /** @param {{ lines: { key: string, counts: number[], points: number[] }[] }} hand */
  breakdown: ({ lines }) =>
    lines.map(({ key, counts, points }) => ({
      label: POINT_LABELS[key](),
      cells: points.map((value, seat) => {
        const counted = key === "most_cards" || counts[seat] > 0;
        const count = counted && !key.includes("_of_") && el("small", {}, `(${counts[seat]}) `);
        return el("span", {}, count, value || "–");
      }),
    })),
  describe: ({ view: { top, pile_size } }) =>
    top
      ? tn("The pile has {n} card. On top: {card}.", "The pile has {n} cards. On top: {card}.", pile_size, {
          card: cardName(top),
        })
      : t("The pile is empty."),
};

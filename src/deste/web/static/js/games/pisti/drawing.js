/** Pişti: a pile that shows only its top card, and a deck. */

import { cardName, cardNames, chip, faceDown, faceUp } from "../../board/cards.js";
import { collect, handOut } from "../../board/felt.js";
import { handTitle, hasManyHands } from "../../board/match-length.js";
import { boxOf, flyAway } from "../../board/motion.js";
import { announce, moment, tell } from "../../board/notices.js";
import { seatName } from "../../board/seating.js";
import { sound } from "../../board/sound.js";
import { el, find } from "../../lib/dom.js";
import { t, tn } from "../../lib/i18n.js";
import { keyed, sentence } from "../../lib/keyed.js";
import { bluffAnimations, calls, claimedCard, claimPrompt } from "./bluff.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Animation} Animation */
/** @typedef {import("../../board/types.js").TableEvent} TableEvent */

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
function pile({ view: { top, covered, claim, verdict, pile_size, last } }) {
  const shown = (claim ? [claim.on] : [covered, top]).filter((card) => typeof card === "string");
  const backs = Array.from({ length: claim ? 0 : Math.min(pile_size - shown.length, MOST_BACKS) }, (_, depth) =>
    keyed(depth, () => faceDown({ "data-depth": depth })),
  );
  const takes = covered && top && (top[0] === "J" || top[0] === covered[0]);
  const faces = shown.map((card) => {
    const marks = card !== top ? {} : verdict ? { "data-claim": verdict } : { "data-takes": Boolean(takes) };
    return keyed([card, card === top && verdict ? verdict : null], () => faceUp(card, marks));
  });
  const caption = () => {
    if (claim) return top ? sentence(t("Face down: {card}"), { card: chip(top) }) : "";
    if (top) return tn("{n} card", "{n} cards", pile_size);
    return last?.card ? sentence(t("Last card: {card}"), { card: chip(last.card) }) : "";
  };
  return [
    keyed("spot", () => el("div", { class: "spot" })),
    ...backs,
    ...faces,
    ...(claim ? [keyed(["claimed", top], () => claimedCard(top))] : []),
    keyed(["size", pile_size, last, claim], () => el("p", { class: "pile-size" }, caption())),
  ];
}

/** @param {View} view */
function bottomText({ deck_size, bottom }) {
  return deck_size && bottom ? t("The deck's last card: {card}", { card: cardName(bottom) }) : null;
}

/** @param {View} view */
function peekText({ peeked }) {
  return peeked.length ? t("Seen in the first pile: {cards}", { cards: cardNames(peeked) }) : null;
}

/** @param {Scene} scene */
function corners(scene) {
  const { deck_size, bottom, peeked } = scene.view;
  const label = [tn("Deck: {n} card", "Deck: {n} cards", deck_size), bottomText(scene.view)].filter(Boolean).join(". ");
  const deck = () =>
    el(
      "div",
      { class: "corner deck", role: "img", "aria-label": label },
      deck_size > 0 && bottom && faceUp(bottom, { class: "card bottom" }),
      deck_size ? faceDown({ class: "card stock" }) : el("div", { class: "spot" }),
      el("span", { class: "count" }, deck_size),
    );
  const title = hasManyHands(scene) && handTitle(scene);
  const peek = () => [
    el("p", {}, t("You saw")),
    el(
      "div",
      { class: "peeked" },
      peeked.map((card) => faceUp(card)),
    ),
  ];
  const progress = () => el("div", { class: "corner progress" }, peeked.length ? peek() : title && el("p", {}, title));
  return [keyed(label, deck), keyed([title, peeked], progress)];
}

/** @param {Scene} scene */
function describe({ view }) {
  const { top, pile_size, claim } = view;
  const onPile = () => {
    if (claim) return t("A card lies face down on {card}.", { card: cardName(claim.on) });
    if (!top) return t("The pile is empty.");
    const card = cardName(top);
    return tn("The pile has {n} card. On top: {card}.", "The pile has {n} cards. On top: {card}.", pile_size, { card });
  };
  const mayClaim = view.legal.length > 0 && view.calls.length > 0 && t("You may lay a card face down.");
  return [onPile(), mayClaim, bottomText(view), peekText(view)].filter(Boolean).join(" ");
}

/** @param {Animation} animation @param {() => void} redraw */
function deal(animation, redraw = animation.arrive) {
  handOut(() => document.querySelector(".deck .stock") ?? find("#middle"), redraw);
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
  change({ top: null, covered: null, claim: null, verdict: null, pile_size: 0, ...counters });
  const seen = seat === goal.seat && !now().view.peeked.length && peekText(goal.view);
  if (seen) announce(seen);
  await rest(200);
}

/** @type {import("../../board/types.js").Drawing<View>["animations"]} */
const animations = {
  ...bluffAnimations,
  async capture(event, animation) {
    // A challenged one has had its moment.
    if (event.pisti && animation.events[0].type !== "challenge") {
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
    deal(animation, () => animation.arrive({ top: buried[0], legal: [], calls: [], pick: 0, to_act: [] }));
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
  corners,
  calls,
  prompt: claimPrompt,
  describe,
  whyNot: ({ claim }) => claim && t("A pişti has been claimed. Believe it or challenge it first."),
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
      label: key === "caught_bluff" ? t("Bluffs caught") : POINT_LABELS[key](),
      cells: points.map((value, seat) => {
        const counted = key === "most_cards" || counts[seat] > 0;
        const count = counted && !key.includes("_of_") && el("small", {}, `(${counts[seat]}) `);
        return el("span", {}, count, value || "–");
      }),
    })),
};

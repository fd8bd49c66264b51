/** Acts out the events between one scene and the next, and hurries when the table has moved on. */

import { drawingOf, inPlay } from "../games/index.js";
import { t } from "../lib/i18n.js";
import { cardName } from "./cards.js";
import { moveCard } from "./felt.js";
import { closeSummary, showSummary } from "./hand-summary.js";
import { FLIGHT_MS } from "./motion.js";
import { announce } from "./notices.js";
import { seatName, seatNames, sidesOf } from "./seating.js";
import { sound } from "./sound.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").InPlay} InPlay */
/** @typedef {import("./types.js").Animation} Animation */
/** @typedef {import("./types.js").TableEvent} TableEvent */

/** The share of each rest that the server allows for. */
const PACES = { normal: 1, fast: 0.4, rapid: 0.33, instant: 0 };
const SUMMARY_MS = 4200;

/** The scene just after a card leaves a hand, when nobody may act yet. @param {InPlay} scene @param {import("./types.js").Play} play @returns {InPlay} */
export function afterPlay(scene, play) {
  const { view } = scene;
  /** @param {string[]} cards */
  const without = (cards) => cards.filter((card) => card !== play.card);
  const hand_sizes = view.hand_sizes.map((size, seat) => size - Number(seat === play.seat));
  const common = { hand: without(view.hand), hand_sizes, legal: [], calls: [], pick: 0, to_act: [], last: play };
  const changes = drawingOf(scene).afterPlay(view, play);
  return { ...scene, hands: scene.hands?.map(without), view: { ...view, ...common, ...changes } };
}

export class Animator {
  /** @type {{ goal: Scene, events: TableEvent[] }[]} */
  #queue = [];
  /** @type {Scene | null} */
  #scene = null;
  #running = false;
  #wake = () => {};
  #skipped = false;
  #pointsToCome = false;
  #draw;
  /** Whether the table stands still so that people can see what happened. */
  resting = false;

  /** @param {(scene: Scene) => void} draw */
  constructor(draw) {
    this.#draw = draw;
  }

  /** @param {Scene} goal @param {TableEvent[]} events what leads there from the scene before */
  push(goal, events) {
    this.#queue.push({ goal, events });
    if (this.#behind()) this.#wake();
    if (!this.#running) this.#run();
  }

  /** Ends this move's rests, but does not pass over a hand's points unseen. @returns whether none is left */
  skip() {
    this.#skipped = true;
    closeSummary();
    this.#wake();
    return !this.#pointsToCome;
  }

  /** Someone's arrival or pass can wait for a rest to end. A card, or a jump to another scene, cannot. */
  #behind() {
    return this.#queue.some(({ events }) => !events.length || events.some(({ type }) => type === "play"));
  }

  async #run() {
    this.#running = true;
    try {
      for (let next = this.#queue.shift(); next; next = this.#queue.shift()) {
        const { goal, events } = next;
        this.#skipped = false;
        this.#pointsToCome = events.some(({ type }) => type === "hand_end");
        if (goal.table.pace !== "instant" && (!events.length || events[0].type === "play")) closeSummary();
        if (inPlay(goal)) await this.#perform(goal, events);
        this.#show(goal);
      }
    } finally {
      this.#running = false;
    }
  }

  /** @param {Scene} scene */
  #show(scene) {
    this.#scene = scene;
    this.#draw(scene);
  }

  /** @param {InPlay} goal @param {TableEvent[]} events */
  async #perform(goal, events) {
    const now = () => (this.#scene && inPlay(this.#scene) ? this.#scene : goal);
    const pace = PACES[goal.table.pace];
    /** @type {Animation} */
    const animation = {
      now,
      goal,
      events,
      change: (changes) => this.#show({ ...now(), view: { ...now().view, ...changes } }),
      arrive: (changes) => this.#show({ ...goal, view: { ...goal.view, ...changes } }),
      rest: (ms) => this.#wait(ms * pace),
    };
    for (const event of events) {
      if (event.type === "play") await this.#play({ seat: event.seat, card: event.card }, animation);
      await drawingOf(goal).animations[event.type]?.(event, animation);
      if (event.type === "hand_end") await this.#endHand(event, animation, pace);
    }
  }

  /** @param {import("./types.js").Play} play @param {Animation} animation */
  async #play(play, animation) {
    announce(t("{name} plays: {card}.", { name: seatName(animation.goal, play.seat), card: cardName(play.card) }));
    if (!this.#scene) return;
    // The player's own card has usually flown already, at the click.
    if (!moveCard(play, () => this.#show(afterPlay(animation.now(), play)))) return;
    sound("card");
    // If nothing else happens, the next player need not wait for it to land.
    if (animation.events.length > 1) await animation.rest(FLIGHT_MS);
  }

  /** @param {TableEvent} event @param {Animation} animation @param {number} pace */
  async #endHand(event, { goal, change, rest }, pace) {
    change({ scores: event.totals, sheet: goal.view.sheet });
    const scores = sidesOf(goal).map((side) => `${seatNames(goal, side)}: ${event.scores[side[0]]}`);
    announce(t("The hand is over. Points: {scores}.", { scores: scores.join("; ") }));
    if (!goal.view.to_act.length) return rest(400);
    this.#skipped = this.#pointsToCome = false;
    const closed = showSummary(goal, event, SUMMARY_MS * Math.max(pace, 0.5));
    await this.#wait(SUMMARY_MS * pace, closed);
  }

  /** @param {number} ms @param {Promise<void>} [sooner] @returns {Promise<void>} */
  async #wait(ms, sooner) {
    if (!ms || this.#skipped || document.hidden || this.#behind()) return;
    this.resting = true;
    await new Promise((resolve) => {
      this.#wake = () => resolve(null);
      setTimeout(resolve, ms);
      sooner?.then(resolve);
    });
    this.resting = false;
  }
}

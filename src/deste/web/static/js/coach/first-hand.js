/** A first hand: an ordinary table, at which each rule is told once, when it first matters. */

import { lessonsOf } from "../games/index.js";
import { t } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";

/** @typedef {import("../board/types.js").Scene} Scene */

/** What is remembered of the latest first hand, so that it goes on after a reload or a break. @typedef {{ table: string, told: string[], stopped: boolean }} Saved */

export class FirstHand {
  /** @type {((view: any, rules: any) => import("./types.js").Lessons) | undefined} */
  #lessons;
  #loading = false;
  /** The lesson in sight, and the turn for which it was chosen. @type {{ key: string, turn: unknown } | null} */
  #showing = null;
  /** @type {Saved | null} */
  #saved = recall("firstHand", null);
  #redraw;

  /** @param {string} table @param {() => void} redraw */
  constructor(table, redraw) {
    this.#redraw = redraw;
    if (this.#saved?.table === table) return;
    this.#saved = new URLSearchParams(location.search).has("teach") ? { table, told: [], stopped: false } : null;
  }

  /** The lesson to show now, and whether another waits behind it. @param {Scene} scene */
  current(scene) {
    if (!this.#saved || this.#saved.stopped || scene.seat === null || !scene.table.alone) return null;
    const due = Object.entries(this.#due(scene)).filter(([, words]) => words);
    // A lesson that was in sight when its turn ended has been read.
    if (this.#showing && this.#showing.turn !== scene.turn) this.next();
    const [first, second] = due.filter(([key]) => !this.#saved?.told.includes(key));
    if (!first) return null;
    this.#showing = { key: first[0], turn: scene.turn };
    return { key: first[0], words: first[1], more: Boolean(second) };
  }

  /** @param {Scene} scene @returns {import("./types.js").Lessons} */
  #due({ status, view, table }) {
    if (!this.#loading) {
      this.#loading = true;
      lessonsOf(table.game).then((lessons) => {
        this.#lessons = lessons;
        this.#redraw();
      });
    }
    if (status === "over") {
      return {
        end: t("That was a whole hand, and you know the game. Its review shows where another card was better."),
      };
    }
    return view?.pick && this.#lessons ? this.#lessons(view, table.rules) : {};
  }

  next() {
    if (this.#showing) this.#save({ told: [...(this.#saved?.told ?? []), this.#showing.key] });
    this.#showing = null;
  }

  stop() {
    this.#save({ stopped: true });
  }

  /** @param {Partial<Saved>} changes */
  #save(changes) {
    this.#saved = this.#saved && { ...this.#saved, ...changes };
    remember("firstHand", this.#saved);
    this.#redraw();
  }
}

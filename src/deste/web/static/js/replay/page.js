/** Everything that the replay knows, and how it is drawn. */

import { Animator } from "../board/animator.js";
import { drawBoard } from "../board/board.js";
import { attempt, openDialog } from "../board/notices.js";
import { breakdown } from "../board/scores.js";
import { seatName } from "../board/seating.js";
import { api } from "../lib/api.js";
import { el, fill, find } from "../lib/dom.js";
import { drawSoon } from "../lib/frame.js";
import { t } from "../lib/i18n.js";
import { arrange, keyed } from "../lib/keyed.js";
import { linkField } from "../lib/link-field.js";
import { caption } from "./caption.js";
import { drawChart } from "./chart.js";
import { setUpControls } from "./controls.js";
import { currentJudgement, drawReview, followReview, verdict } from "./review.js";

/** @typedef {import("../board/types.js").Scene} Scene */
/** @typedef {import("./types.js").Replay & import("../board/types.js").Table} Replay */

/**
 * @typedef {object} PageState
 * @property {Replay} replay
 * @property {number} seat whose views the frames hold
 * @property {number} move
 * @property {Scene | null} scene what is drawn, which trails `move` during an animation
 * @property {Record<number, import("./types.js").Progress | undefined>} reviews by seat
 */

/** A whole number from the address's #move=…&seat=…, if it is below `limit`. @param {string} name @param {number} limit */
export function fromAddress(name, limit) {
  const text = new URLSearchParams(location.hash.slice(1)).get(name) ?? "";
  return /^\d+$/.test(text) && Number(text) < limit ? Number(text) : null;
}

export class ReplayPage {
  #seatChoice = find("#viewpoint", HTMLSelectElement);
  #allOpen = find("#all-open", HTMLInputElement);
  #animator = new Animator((scene) => this.update({ scene }));
  #addressTimer = 0;
  #firstRules;
  #moveCursor;

  /**
   * @param {string} path @param {import("./types.js").GameReplay} game @param {Record<string, any>} firstRules
   * @param {Replay} replay @param {number} seat
   */
  constructor(path, game, firstRules, replay, seat) {
    this.path = path;
    this.game = game;
    this.#firstRules = firstRules;
    /** @type {Readonly<PageState>} */
    this.state = { replay, seat, move: 0, scene: null, reviews: {} };
    const scene = this.#goal();
    this.controls = setUpControls(game, replay.frames, (move) => this.#show(move));
    this.#moveCursor = drawChart(scene, replay.frames, this.controls.go);
    const names = replay.seats.map((_, number) => el("option", { selected: number === seat }, seatName(scene, number)));
    fill(this.#seatChoice, names).addEventListener("change", () => this.#turnTo(this.#seatChoice.selectedIndex));
    this.#allOpen.addEventListener("change", () => this.#show(this.state.move));
    find("#share").addEventListener("click", () => this.#share());
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
    followReview(this, "GET");
  }

  /** Changes the state, and draws it in the next frame. @param {Partial<PageState>} changes */
  update(changes) {
    this.state = { ...this.state, ...changes };
    drawSoon(this.#draw);
  }

  /** The scene at the current move. @returns {Scene} */
  #goal() {
    const { replay, seat, move } = this.state;
    const { frames, seats, result } = replay;
    const { view, hands } = frames[move];
    const changes = frames.slice(0, move + 1).flatMap(({ events }) => events.map((event) => event.values));
    return {
      status: "playing",
      table: { ...replay, pace: "normal", rules: Object.assign({}, this.#firstRules, ...changes) },
      seats,
      seat,
      view,
      hands: this.#allOpen.checked ? hands : undefined,
      result: move === frames.length - 1 ? result : null,
    };
  }

  /** @param {number} move */
  #show(move) {
    const onward = move === this.state.move + 1 && this.state.scene;
    this.update({ move });
    this.controls.draw(move);
    this.#animator.push(this.#goal(), onward ? this.state.replay.frames[move].events : []);
    // Safari throws if the address changes too often.
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => history.replaceState(null, "", this.#address()), 300);
  }

  #draw = () => {
    const { scene, replay, move } = this.state;
    if (!scene?.view) return;
    const { view, events } = replay.frames[move];
    const judgement = scene.view === view ? currentJudgement(this) : undefined;
    document.body.dataset.status = "replay";
    drawBoard(scene, { selected: judgement?.played, hinted: judgement?.mistake ? judgement.best : [] });
    fill(find("#prompt"), el("p", {}, judgement ? verdict(judgement) : caption(this.game, this.#goal(), events)));
    this.#moveCursor(move);
    drawReview(this);
    const { last_hand, sheet } = scene.view;
    const title = () => el("h2", {}, t("Hand {number}", { number: sheet.length }));
    const points = last_hand && [keyed(sheet.length, title), keyed(last_hand, () => breakdown(scene, last_hand))];
    arrange(find("#last-hand"), points ?? []);
  };

  #address() {
    return `#move=${this.state.move}&seat=${this.state.seat}`;
  }

  #share() {
    const url = new URL(this.#address(), location.href).href;
    openDialog(t("Link to this move"), linkField(t("Link to this move"), url));
  }

  #followAddress() {
    const { seats, frames } = this.state.replay;
    const seat = fromAddress("seat", seats.length) ?? this.state.seat;
    this.#show(fromAddress("move", frames.length) ?? 0);
    if (seat !== this.state.seat) this.#turnTo(seat);
  }

  /** @param {number} seat */
  async #turnTo(seat) {
    this.#seatChoice.selectedIndex = seat;
    await attempt(async () => {
      const replay = await api("GET", `${this.path}/replay?seat=${seat}`);
      if (this.#seatChoice.selectedIndex !== seat) return;
      this.update({ replay, seat });
      this.#show(this.state.move);
      followReview(this, "GET");
    });
  }
}

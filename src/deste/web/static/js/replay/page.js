/** Everything that the replay knows, and how it is drawn. */

import { Animator } from "../board/animator.js";
import { drawBoard } from "../board/board.js";
import { withFirstHolders } from "../board/first-holders.js";
import { attempt, openDialog } from "../board/notices.js";
import { seatName } from "../board/seating.js";
import { drawingOf } from "../games/index.js";
import { el, fill, find } from "../lib/dom.js";
import { drawSoon } from "../lib/frame.js";
import { t } from "../lib/i18n.js";
import { linkField } from "../lib/link-field.js";
import { addressOf, positionInAddress, seatInAddress } from "./address.js";
import { caption } from "./caption.js";
import { drawChart } from "./chart.js";
import { setUpControls } from "./controls.js";
import { verdict } from "./judgement.js";
import { currentJudgement, drawReview, followReview } from "./review.js";
import { Timeline } from "./timeline.js";

/** @typedef {import("../board/types.js").Scene} Scene */

/**
 * @typedef {object} PageState
 * @property {number} seat whose views the frames hold
 * @property {number} position in the timeline
 * @property {boolean} moved whether the reader has gone anywhere since the start
 * @property {number} move how many moves have been made
 * @property {import("./types.js").Frame | null} frame the one at that position
 * @property {Scene | null} goal the scene at that position
 * @property {Scene | null} scene what is drawn, which trails `goal` during an animation
 * @property {Record<number, import("./types.js").Progress | undefined>} reviews by seat
 */

/** How long the slider must rest in another hand before that is fetched, so that dragging it does not ask for each. */
const SETTLE_MS = 60;

export class ReplayPage {
  #seatChoice = find("#viewpoint", HTMLSelectElement);
  #allOpen = find("#all-open", HTMLInputElement);
  #animator = new Animator((scene) => this.update({ scene }));
  #addressTimer = 0;
  /** Where the reader last asked to be. The state follows once that hand has been fetched. */
  #wanted = { position: 0, seat: 0 };
  /** @type {((state: PageState) => void) | undefined} */
  #markChart;

  /** @param {string} path @param {import("./types.js").GameReplay} game @param {import("./types.js").Outline} outline @param {number} seat */
  constructor(path, game, outline, seat) {
    this.path = path;
    this.game = game;
    this.outline = outline;
    this.timeline = new Timeline(path, outline.hands);
    /** @type {Readonly<PageState>} */
    this.state = { seat, position: 0, moved: false, move: 0, frame: null, goal: null, scene: null, reviews: {} };
    this.controls = setUpControls(game, this.timeline, (position) => this.#show({ position }));
    const scene = withFirstHolders(this.#emptyScene());
    const names = outline.seats.map((_, number) => el("option", {}, seatName(scene, number)));
    fill(this.#seatChoice, names).addEventListener("change", () =>
      this.#show({ seat: this.#seatChoice.selectedIndex }),
    );
    this.#allOpen.addEventListener("change", () => this.#show({}));
    find("#share").addEventListener("click", () => this.#share());
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
  }

  /** Changes the state, and draws it in the next frame. @param {Partial<PageState>} changes */
  update(changes) {
    this.state = { ...this.state, ...changes };
    drawSoon(this.#draw);
  }

  /** @returns {Scene} */
  #emptyScene() {
    const { outline } = this;
    return { status: "playing", table: { ...outline, pace: "normal" }, seats: outline.seats, seat: null, view: null };
  }

  /** @param {{ position?: number, seat?: number }} changes @returns the events that led there, if it could be fetched */
  async #show(changes) {
    const wanted = { ...this.#wanted, ...changes };
    this.#wanted = wanted;
    this.#drawControls(wanted);
    const { hand, frame } = this.timeline.at(wanted.position);
    const far = this.state.goal && hand !== this.timeline.at(this.state.position).hand && frame > 0;
    if (far) await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    if (wanted !== this.#wanted) return null;
    const fetched = await attempt(() => this.timeline.fetch(hand, wanted.seat));
    if (wanted !== this.#wanted) return null;
    if (fetched) return this.#arrive(wanted, fetched);
    this.#wanted = { position: this.state.position, seat: this.state.seat };
    this.#drawControls(this.#wanted);
    return null;
  }

  /** @param {{ position: number, seat: number }} place */
  #drawControls({ position, seat }) {
    this.controls.draw(position);
    this.#seatChoice.selectedIndex = seat;
  }

  /** @param {{ position: number, seat: number }} place @param {import("./types.js").Hand} hand */
  #arrive({ position, seat }, { rules, frames }) {
    const before = this.state;
    const { move, frame: index } = this.timeline.at(position);
    const frame = frames[index];
    const newValues = frames.slice(0, index + 1).flatMap(({ events }) => events.map((event) => event.values));
    const empty = withFirstHolders(this.#emptyScene(), frame.taken_over);
    const goal = {
      ...empty,
      table: { ...empty.table, rules: Object.assign({}, rules, ...newValues) },
      seat,
      view: frame.view,
      hands: this.#allOpen.checked ? frame.hands : undefined,
      result: position === this.timeline.end ? this.outline.result : null,
    };
    this.update({ position, seat, move, frame, goal, moved: before.moved || position > 0 });
    this.#animator.push(goal, before.scene && position === before.position + 1 ? frame.events : []);
    if (!before.goal || seat !== before.seat)
      followReview(this, !before.goal && location.hash === "#ask-for-review" ? "POST" : "GET");
    const scoresByMove = () => frames.map(({ view }) => drawingOf(goal).runningScores?.(view) ?? view.scores);
    this.#markChart ??= drawChart(withFirstHolders(goal), this.timeline, scoresByMove(), this.controls.jump);
    // Safari throws if the address changes too often.
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => history.replaceState(null, "", this.#address()), 300);
    return frame.events;
  }

  #draw = () => {
    const { scene, goal, frame } = this.state;
    if (!scene?.view || !goal || !frame) return;
    const judgement = scene.view === frame.view ? currentJudgement(this) : undefined;
    document.body.dataset.status = "replay";
    drawBoard(scene, { selected: judgement?.played, hinted: judgement?.mistake ? judgement.best : [] });
    fill(find("#prompt"), el("p", {}, judgement ? verdict(judgement) : caption(this.game, goal, frame)));
    this.#markChart?.(this.state);
    drawReview(this);
  };

  #address() {
    return addressOf(this.timeline, this.state.position, this.state.seat);
  }

  #share() {
    const url = new URL(this.#address(), location.href).href;
    openDialog(t("Link to this move"), linkField(t("Link to this move"), url));
  }

  #followAddress() {
    const seat = seatInAddress(this.outline.seats.length) ?? this.state.seat;
    this.#show({ position: positionInAddress(this.timeline), seat });
  }
}

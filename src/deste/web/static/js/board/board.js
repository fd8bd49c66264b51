/** Draws a scene on the felt and the score panel. Live play and the replay share it. */

import { drawingOf, GAMES, inPlay } from "../games/index.js";
import { el, find, staticUrl } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { arrange, keyed } from "../lib/keyed.js";
import { drawCaptured } from "./captured.js";
import { faceUp, handOrder } from "./cards.js";
import { drawHidden, drawOpen } from "./hand.js";
import { avatar, describeSeat, nameplate } from "./nameplate.js";
import { drawScores } from "./scores.js";
import { colourOf, seatName, sidesOf, stepsFromNearest } from "./seating.js";
import { fitFelt, watchSizes } from "./sizes.js";
import { enableSound } from "./sound.js";
import { setUpToolbar } from "./toolbar.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./hand.js").Marks & { online?: boolean[] }} Marks */

/** Wires what the table and the replay share. @returns {string} the table's id */
export function setUpBoard() {
  for (const game of GAMES) {
    document.head.append(el("link", { rel: "stylesheet", href: staticUrl(`css/games/${game}/drawing.css`) }));
  }
  setUpToolbar();
  enableSound();
  watchSizes();
  return find("#felt").dataset.table ?? "";
}

/** @param {Scene} scene @param {Marks} marks */
export function drawBoard(scene, marks) {
  const drawing = drawingOf(scene);
  const places = drawing.places(scene.seats.length);
  /** @param {number} seat */
  const placeOf = (seat) => places[stepsFromNearest(scene, seat)];
  Object.assign(find("#felt").dataset, { game: scene.table.game, handSize: drawing.handSize });
  const elements = arrange(
    find("#seats"),
    scene.seats.map((_, seat) => keyed(seat, () => emptySeat(seat))),
  );
  for (const [seat, element] of elements.entries()) {
    element.dataset.place = placeOf(seat);
    element.classList.toggle("own", seat === scene.seat);
    drawPlate(element, scene, seat, marks);
    drawHand(find(".fan", HTMLElement, element), scene, seat, marks);
    drawCaptured(
      find(".captured", HTMLElement, element),
      keepsPile(scene, seat) ? drawing.captured(scene, seat) : null,
    );
  }
  const drawn = (scene.draw ?? []).map((card, seat) =>
    keyed([card, placeOf(seat)], () => faceUp(card, { "data-place": placeOf(seat), "data-drawn": true })),
  );
  arrange(find("#middle"), inPlay(scene) ? drawing.middle(scene) : drawn);
  arrange(find("#corners"), inPlay(scene) ? drawing.corners(scene) : []);
  drawScores(scene);
  fitFelt();
}

/** Partners keep one pile, at the nearer of their seats. @param {Scene} scene @param {number} seat @returns {scene is import("./types.js").InPlay} */
function keepsPile(scene, seat) {
  return inPlay(scene) && stepsFromNearest(scene, seat) < sidesOf(scene).length;
}

/** @param {number} seat */
function emptySeat(seat) {
  const parts = [
    el("div", { class: "plate" }),
    el("div", { class: "fan", tabindex: -1 }),
    el("div", { class: "captured", role: "img" }),
  ];
  return el("div", { class: "seat", "data-seat": seat }, parts);
}

/** @param {HTMLElement} element @param {Scene} scene @param {number} seat @param {Marks} marks */
function drawPlate(element, scene, seat, { online }) {
  const remark = describeSeat(scene, seat, online?.[seat]);
  const identity = [seatName(scene, seat), scene.seats[seat].kind];
  arrange(find(".plate", HTMLElement, element), [
    keyed([identity, colourOf(scene, seat)], () =>
      el("span", { class: "sitter" }, avatar(scene, seat), el("span", { class: "clock", role: "timer", hidden: true })),
    ),
    keyed([identity, remark], () => nameplate(scene, seat, remark)),
    keyed("bubble", () => el("span", { class: "bubble", "aria-hidden": true })),
  ]);
  const acting = scene.view ? scene.view.to_act.includes(seat) : scene.chooser === seat;
  element.classList.toggle("acting", acting && scene.status !== "closed");
}

/** @param {HTMLElement} fan @param {Scene} scene @param {number} seat @param {Marks} marks */
function drawHand(fan, scene, seat, marks) {
  const { view } = scene;
  const drawing = drawingOf(scene);
  const own = seat === scene.seat;
  const cards = own ? view?.hand : scene.hands?.[seat];
  if (!view || !cards) return drawHidden(fan, view?.hand_sizes[seat] ?? 0);
  const label = own && marks.onCard ? t("Your hand") : t("Hand: {name}", { name: seatName(scene, seat) });
  const ownMarks = { ...marks, legal: view.legal, choosing: view.pick > 1, fresh: drawing.fresh?.(view) };
  drawOpen(fan, [...cards].sort(handOrder(drawing.groupsBy)), label, own ? ownMarks : { selected: marks.selected });
}

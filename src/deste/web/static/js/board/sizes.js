/** Fits the felt to the screen. Stylesheets read the measures, since older phones have no container queries. */

import { find } from "../lib/dom.js";

/** What a thumb needs, each way. */
const THUMB = 44;
/** Room over a row for a chosen card to rise into. */
const LIFT = 12;
const [ASPECT, WIDEST_CARD] = [1.4, 150];
/** For each shape of felt: the share of its height that the hand may take, and the margin at each side of the hand. */
const SHAPES = { narrow: [0.32, 6], low: [0.29, 6], wide: [0.25, 28] };

/**
 * The largest cards that fit, in one row or two, with `least` of each card left uncovered.
 * @param {number} count @param {number} width @param {number} height @param {number} least
 */
function handLayout(count, width, height, least) {
  const [one, two] = [1, 2].map((rows) => {
    const perRow = Math.ceil(count / rows);
    const rowStep = (rows - 1) * Math.max(THUMB + LIFT, height * 0.36);
    const byHeight = Math.max((height - LIFT - rowStep) / ASPECT, THUMB);
    const card = Math.floor(Math.min(byHeight, width - (perRow - 1) * least, width / 4.3, WIDEST_CARD));
    const step = Math.min(card * 1.1, (width - card) / (perRow - 1));
    return { rows, perRow, card, step, rowStep, height: LIFT + rowStep + card * ASPECT };
  });
  return one.card >= two.card || two.card < THUMB ? one : two;
}

/** @param {HTMLElement} element @param {Record<string, number>} lengths */
function setLengths(element, lengths) {
  for (const [name, length] of Object.entries(lengths)) element.style.setProperty(`--${name}`, `${length}px`);
}

/** Sizes the felt's parts, and places the cards of the nearest hand. */
export function fitFelt() {
  const felt = find("#felt");
  const { clientWidth, clientHeight } = felt;
  const shape = clientWidth > clientHeight && clientHeight <= 480 ? "low" : clientWidth < 600 ? "narrow" : "wide";
  felt.dataset.shape = shape;
  setLengths(felt, { vw: clientWidth / 100, vh: clientHeight / 100 });
  const fan = felt.querySelector('.seat[data-place="bottom"] > .fan');
  if (!(fan instanceof HTMLElement)) return;

  const [share, margin] = SHAPES[shape];
  // Cards that nobody taps may lie closer where height is short, and backs need little room at all.
  const faceDown = !fan.matches(".open");
  const least = faceDown ? 0 : shape === "low" && !fan.matches(".hand") ? THUMB / 2 : THUMB;
  const width = (clientWidth - 2 * margin) * (faceDown ? 0.8 : 1);
  // The hand keeps the height of a full one, so that nothing else moves as it empties.
  const { height } = handLayout(
    Number(felt.dataset.handSize),
    width,
    clientHeight * share * (faceDown ? 0.6 : 1),
    least,
  );
  const cards = /** @type {HTMLElement[]} */ ([...fan.children]);
  const layout = handLayout(Math.max(cards.length, 1), width, height, least);
  const { rows, perRow, card, step, rowStep } = layout;
  fan.dataset.rows = String(rows);
  setLengths(fan, { card, height });
  const behind = cards.length - perRow;
  for (const [index, element] of cards.entries()) {
    const [column, columns] = index < behind ? [index, behind] : [index - behind, perRow];
    setLengths(element, {
      left: (column - (columns - 1) / 2) * step - card / 2,
      top: (height - layout.height) / 2 + LIFT + (index < behind ? 0 : rowStep),
      strip: column === columns - 1 ? card : Math.min(step, card),
    });
    element.classList.toggle("behind", index < behind);
  }
  setLengths(fan, { "row-step": rowStep });
}

export function watchSizes() {
  new ResizeObserver(fitFelt).observe(find("#felt"));
  const middle = find("#middle");
  const measure = () => setLengths(middle, { width: middle.clientWidth, height: middle.clientHeight });
  new ResizeObserver(measure).observe(middle);
}

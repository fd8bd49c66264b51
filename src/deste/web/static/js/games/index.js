/** The one list of games in the browser. Each has a folder here, and one under css/games. */

import { hearts } from "./hearts/drawing.js";
import { pisti } from "./pisti/drawing.js";

/** @type {Record<string, import("../board/types.js").Drawing>} */
const DRAWINGS = { hearts, pisti };
export const GAMES = Object.keys(DRAWINGS);

/** @param {import("../board/types.js").Scene} scene */
export function drawingOf(scene) {
  return DRAWINGS[scene.table.game];
}

/** @param {import("../board/types.js").Scene} scene @returns {scene is import("../board/types.js").InPlay} */
export function inPlay(scene) {
  return Boolean(scene.view);
}

/** The name of a call, such as "believe". A card has none. @param {string} word */
export function callLabel(word) {
  return Object.values(DRAWINGS).find(({ calls }) => calls?.kinds[word])?.calls?.kinds[word]?.label;
}

/** What only the replay needs, which the live table therefore does not load. @param {string} game @returns {Promise<import("../replay/types.js").GameReplay>} */
export async function replayOf(game) {
  return (await import(`./${game}/replay.js`)).replay;
}

/** What only puzzles need. @param {string} game @returns {Promise<import("../coach/types.js").GameCoach>} */
export async function coachOf(game) {
  return (await import(`./${game}/coach.js`)).coach;
}

/** What only a first hand needs. @param {string} game */
export async function lessonsOf(game) {
  return (await import(`./${game}/lessons.js`)).lessons;
}

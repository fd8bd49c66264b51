/** The drawing of each game. */

import { hearts } from "./hearts/drawing.js";
import { pisti } from "./pisti/drawing.js";

/** @type {Record<string, import("../board/types.js").Drawing>} */
const DRAWINGS = { hearts, pisti };

/** @param {import("../board/types.js").Scene} scene */
export function drawingOf(scene) {
  return DRAWINGS[scene.table.game];
}

/** @param {import("../board/types.js").Scene} scene @returns {scene is import("../board/types.js").InPlay} */
export function inPlay(scene) {
  return Boolean(scene.view);
}

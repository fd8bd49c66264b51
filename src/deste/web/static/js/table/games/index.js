/** The drawing of each game. */

import { hearts } from "./hearts.js";
import { pisti } from "./pisti.js";

/** @type {Record<string, import("../types.js").Drawing>} */
const DRAWINGS = { hearts, pisti };

/** @param {import("../types.js").Scene} scene */
export function drawingOf(scene) {
  return DRAWINGS[scene.table.game];
}

/** @param {import("../types.js").Scene} scene @returns {scene is import("../types.js").InPlay} */
export function inPlay(scene) {
  return Boolean(scene.view);
}

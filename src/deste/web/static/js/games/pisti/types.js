/**
 * @typedef {object} Fields
 * @property {string | null} top
 * @property {number} pile_size
 * @property {number} deck_size
 * @property {number[]} hand_points
 * @property {number[]} captured
 * @property {number[]} pistis
 * @property {{ seat: number, on: string } | null} claim a card lies face down on `on`, and awaits its answer
 * @property {string[]} peeked
 * @property {string | null} bottom
 * @property {string | null} [covered] the page's own: the old top card, while a new one lands on it
 * @property {"true" | "false" | null} [verdict] the page's own: what the claim was, while its card lies turned over
 * @typedef {import("../../board/types.js").View & Fields} View
 * @typedef {import("../../board/types.js").InPlay<View>} Scene
 * @typedef {import("../../board/types.js").Animation<View>} Animation
 */

export {};

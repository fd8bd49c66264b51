/** @typedef {{ code: string, sentence: string, card: string, played: string } & Record<string, string | number>} Reason */

/**
 * @typedef {object} Question all that a puzzle's seat knew
 * @property {string} game
 * @property {string} theme
 * @property {number} difficulty
 * @property {import("../lib/games.js").Rules} rules
 * @property {number} seat
 * @property {import("../board/types.js").View} view
 * @property {{ seat: number | null, card: string }[]} history
 * @property {string[]} remembered cards that the seat saw, though they were never played
 * @property {string[]} choices
 */

/** @typedef {{ turn: number, action: string, reason: Reason | null }} Hint */
/** @typedef {{ id: string | null, own: boolean, own_left: number, question: Question | null }} Puzzle */
/** @typedef {{ right: boolean, answers: string[], loss: number, reason: Reason }} Verdict */

/**
 * @typedef {object} GameCoach what the coach's pages need to know of a game
 * @property {(question: any) => string} task
 * @property {(question: any, name: (seat: number) => string) => { card: string | null, label: string }[]} middle
 * @property {(question: any, name: (seat: number) => string) => import("../lib/dom.js").Child[]} facts
 * @property {(question: any, name: (seat: number) => string) => HTMLElement} order the cards in the order of play
 * @property {"suit" | "rank"} groupsBy
 */

/** By key, in the order of telling, the words of each lesson that fits the position. @typedef {Record<string, import("../lib/dom.js").Child>} Lessons */

export {};

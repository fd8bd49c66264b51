/**
 * @typedef {object} Frame the match after some of its record's actions
 * @property {import("../board/types.js").View} view
 * @property {string[][]} hands
 * @property {import("../board/types.js").TableEvent[]} events what led here
 * @property {number[]} taken_over the seats that a bot has taken over by now
 * @property {import("../board/types.js").Play | null} last with its true card, even if it was laid face down
 */

/**
 * @typedef {object} OutlineFields
 * @property {import("../board/types.js").Seat[]} seats
 * @property {import("../board/types.js").Result} result
 * @property {{ first: number, last: number, scores: number[] }[]} hands the moves made at each one's deal and at its end
 * @property {Frame[]} deals every position in which cards had just been dealt
 * @typedef {OutlineFields & import("../board/types.js").Table} Outline
 */

/** @typedef {{ rules: Record<string, any>, frames: Frame[] }} Hand from its deal to its last move */

/**
 * @typedef {object} Judgement the expert's view of one choice
 * @property {number} frame
 * @property {number} hand_number
 * @property {string[]} played
 * @property {string[]} best
 * @property {number} loss
 * @property {boolean} mistake
 * @property {{ cards: string[], points: number }[]} options
 * @property {import("../coach/types.js").Reason | null} reason
 * @property {import("../coach/types.js").Reason | null} [praise] why this was a hard choice made well
 * @property {Record<string, number[]> | null} [unseen] by card or rank, the percent chance that each seat holds it
 */

/** @typedef {{ choices: Judgement[], total_loss: number, mistakes: number, worst: Judgement[] }} Review */
/** @typedef {{ status: "none" | "queued" | "running" | "done", good_loss: number, done: number, total: number, review: Review | null }} Progress */

/**
 * What a game tells the replay, in games/<game>/replay.js.
 * @typedef {object} GameReplay
 * @property {(deck: string[]) => boolean} isVoid whether the rules pass over this deck
 * @property {string[]} deals the events that fill the hands from the deck
 * @property {(deck: string[], view: any, seat: number, rules: any) => string[]} dealt what such an event gives a seat
 * @property {string[]} lingersOn the events after which playing by itself waits longer
 * @property {Record<string, ((name: string, event: any, lastCard: string) => string | Node) | undefined>} captions for moves other than a card
 */

export {};

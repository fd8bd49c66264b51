/**
 * @typedef {object} Frame the match after some of its record's actions
 * @property {import("../board/types.js").View} view
 * @property {string[][]} hands
 * @property {import("../board/types.js").TableEvent[]} events what led here
 */

/**
 * @typedef {object} Replay
 * @property {import("../board/types.js").Seat[]} seats
 * @property {import("../board/types.js").Result} result
 * @property {Frame[]} frames
 */

/**
 * @typedef {object} Judgement the expert's view of one choice
 * @property {number} frame
 * @property {number} hand_number
 * @property {string[]} played
 * @property {string[]} best
 * @property {number} loss
 * @property {boolean} mistake
 * @property {{ cards: string[], points: number }[]} options
 * @property {({ code: string, card: string, played: string } & Record<string, string | number>) | null} reason
 */

/** @typedef {{ choices: Judgement[], total_loss: number, mistakes: number, worst: Judgement[] }} Review */
/** @typedef {{ status: "none" | "queued" | "running" | "done", done: number, total: number, review: Review | null }} Progress */

/**
 * What a game tells the replay, in games/<game>/replay.js.
 * @typedef {object} GameReplay
 * @property {(deck: string[]) => boolean} isVoid whether the rules pass over this deck
 * @property {string[]} deals the events that fill the hands from the deck
 * @property {(deck: string[], view: any, seat: number, rules: any) => string[]} dealt what such an event gives a seat
 * @property {string[]} lingersOn the events after which playing by itself waits longer
 * @property {Record<string, ((name: string, event: any) => string | Node) | undefined>} captions for moves other than a card
 * @property {Record<string, string | undefined>} reasons the review's reasons in words, by their codes
 */

export {};

/** What the server sends, and what the board draws. A card is its two letters, such as "QS". */

/**
 * @typedef {{ id: string, name: string | null, guest: boolean }} Person
 * @typedef {{ kind: "person", ready: boolean, away: boolean, left: boolean, rating: number | null } & Person} PersonSeat
 * @typedef {PersonSeat | { kind: "bot", level: string, persona: number, stand_in?: string, first?: Person, handed_over?: boolean, replaced: boolean } | { kind: "open" }} Seat
 * @typedef {{ seat: number, card: string }} Play
 * @typedef {{ type: string, seat: number } & Record<string, any>} TableEvent
 * @typedef {{ scores: number[] } & Record<string, any>} HandScore
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string} game
 * @property {Record<string, any>} rules
 * @property {boolean} rated
 * @property {string | null} [pool]
 * @property {boolean} listed
 * @property {number} turn_seconds
 * @property {"normal" | "fast" | "rapid" | "instant"} pace
 * @property {string} [host]
 * @property {boolean} [hint]
 * @property {boolean} [alone] one person has played against bots all along
 * @property {string | null} [owner] the event that arranged its seats
 * @property {boolean} [shared_decks] other tables of that event have the same cards
 */

/**
 * The part of a view that every game has.
 * @typedef {object} View
 * @property {string[]} hand
 * @property {string[]} legal
 * @property {string[]} calls the actions other than plain cards that are open
 * @property {number} pick
 * @property {number[]} to_act
 * @property {number[]} scores
 * @property {number[]} hand_sizes
 * @property {number} hand_number
 * @property {Play | null} last
 * @property {number[][]} sheet
 * @property {HandScore | null} last_hand
 */

/**
 * @typedef {object} Result
 * @property {number[]} scores
 * @property {number[]} winners
 * @property {boolean} mars
 * @property {number[]} places
 * @property {number[]} forfeits
 * @property {number | null} mars_weight
 * @property {boolean} [void]
 * @property {{ before: number, after: number, repeated_forfeit?: boolean, same_owner?: boolean }[] | null} ratings
 */

/**
 * One picture of the table: a `state` message, a step on the way to one, or a frame of a replay.
 * @template {View} [V=View]
 * @typedef {object} Scene
 * @property {"waiting" | "drawing" | "playing" | "over" | "closed"} status
 * @property {Table} table
 * @property {Seat[]} seats
 * @property {number | null} seat whose view this is
 * @property {V | null} view
 * @property {number | null} [turn]
 * @property {string[][]} [hands] every hand, in a replay that shows them open
 * @property {boolean} [paused]
 * @property {boolean} [can_finish]
 * @property {string} [reason]
 * @property {string[]} [draw]
 * @property {number | null} [chooser]
 * @property {number} [dealer]
 * @property {Result | null} [result]
 * @property {string | null} [rematch]
 */

/**
 * @template {View} [V=View]
 * @typedef {Scene<V> & { view: V }} InPlay
 */

/** @typedef {Scene & { seq: number, commitment: string, clocks: (number | null)[], events: TableEvent[] }} State */

/**
 * What a game uses to act out an event.
 * @template {View} [V=View]
 * @typedef {object} Animation
 * @property {() => InPlay<V>} now what is on the table
 * @property {InPlay<V>} goal where the events lead
 * @property {TableEvent[]} events
 * @property {(changes: Partial<V>) => void} change
 * @property {(changes?: Partial<V>) => void} arrive shows the goal
 * @property {(ms: number) => Promise<void>} rest
 */

/**
 * @typedef {{ icon: import("../lib/icons.js").IconName, count: number | string, text: string }} Stat
 * @typedef {{ count: number, crosswise?: number, shown?: string | null, text: string }} Captured `shown` lies face up
 * @typedef {{ label: string | Node, cells: (string | number | Node)[] }} Row one cell a seat
 * @typedef {import("../lib/keyed.js").Keyed} Keyed
 */

/**
 * One kind of action other than a plain card.
 * @template {View} [V=any]
 * @typedef {object} Call
 * @property {string} label
 * @property {string} key the letter that makes it
 * @property {(scene: InPlay<V>) => string} [detail] what is at stake
 * @property {string} [prompt] for one that is made with a card, while its switch is on
 * @property {(view: V, play: Play) => Partial<V>} [afterPlay] how its card lies, unlike a plain one
 */

/**
 * @template {View} [V=any]
 * @typedef {{ inUse: (rules: Record<string, any>) => boolean, kinds: Record<string, Call<V>> }} Calls by their first word
 */

/**
 * How one game looks. A new game has one in games/<game>/drawing.js.
 * @template {View} [V=any]
 * @typedef {object} Drawing
 * @property {(players: number) => string[]} places where seats sit, from the nearest on in turn order
 * @property {number} handSize the most cards that a hand holds
 * @property {"suit" | "rank"} groupsBy which cards lie together in a hand
 * @property {(scene: InPlay<V>, seat: number) => Captured} captured
 * @property {(scene: InPlay<V>) => Keyed[]} middle
 * @property {(scene: InPlay<V>) => Keyed[]} corners
 * @property {(scene: InPlay<V>, seat: number) => Stat[]} stats
 * @property {(hand: any) => Row[]} breakdown
 * @property {(view: V, play: Play) => Partial<V>} afterPlay what the card changes in the middle
 * @property {Record<string, (event: TableEvent, animation: Animation<V>) => Promise<void> | void>} animations
 * @property {(scene: InPlay<V>) => string} describe the middle, for a screen reader
 * @property {(scene: InPlay<V>) => (Node | string)[]} notes beside the score sheet
 * @property {Calls<V>} [calls]
 * @property {(scene: InPlay<V>) => string | null} [prompt]
 * @property {(view: V) => number[]} [runningScores] for the chart, where `scores` leaves out the hand in play
 * @property {(view: V) => string | null} [whyNot]
 * @property {(view: V) => string[]} [fresh] cards that have just come from another player
 */

export {};

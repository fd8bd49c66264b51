/** Keeping up with an event, and taking its entrant to their table when a round starts. */

import { ApiError, api } from "./api.js";
import { recall, remember } from "./storage.js";
import { url } from "./urls.js";

/** @typedef {{ id: string, name: string | null, guest: boolean, state?: string }} Person */
/** @typedef {{ place: number, name: string | null, points: number, tiebreak: number | null, rounds: (number | null)[], players: Person[] }} Standing */
/** @typedef {{ id: string | null, number: number, state: string, seats: (Person | null)[], scores: number[] | null }} EventTable */
/** @typedef {{ margin: number, hands: number[], ranked: boolean, place: number }} SoloResult */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} url
 * @property {string | null} name
 * @property {string | null} day
 * @property {string} game
 * @property {import("./games.js").Rules} rules
 * @property {"swiss" | "duplicate" | "solo"} format
 * @property {"open" | "playing" | "over"} status
 * @property {number} round
 * @property {number} rounds
 * @property {number} entrants
 * @property {number} turn_seconds
 * @property {string} bots
 * @property {string | null} closes_at
 */

/**
 * A solo event has `par`, and the others have the properties from `tables` on.
 * @typedef {object} Details
 * @property {number} revision
 * @property {boolean} loopback
 * @property {boolean} auto_rounds
 * @property {boolean} late_entry
 * @property {number} team_size
 * @property {Person | null} organiser
 * @property {string | null} next_event
 * @property {Standing[]} standings
 * @property {string | null} next
 * @property {{ state: string | null, table: { id: string, number: number, state: string } | null, result?: SoloResult | null, run?: number }} you
 * @property {number | null} par
 * @property {EventTable[]} tables
 * @property {number} sides at a table
 * @property {number} tables_round
 * @property {number} tables_left
 * @property {number | null} next_round_in_ms
 * @property {number} hands
 * @property {Person[]} waiting
 * @property {Person[]} removed
 */

/** @typedef {Summary & Details} RoomEvent */

const LEAST_MS = 2000;
/** A large club asks less often, above all while results come in, when every answer is the whole of the standings. */
const MS_AN_ENTRANT = { waiting: 8, playing: 25 };
const QUIET_MS = 15_000;
/** A new name does not change an event's revision, so now and then all of it is fetched anyway. */
const POLLS_A_FULL_ONE = 15;

export class EventWatch {
  /** The round whose tables are wanted, and where the standings start. @type {{ round?: string, after?: string }} */
  query = {};
  /** For the one screen that everybody looks at, and for the organiser's. */
  eager = false;
  /** @type {RoomEvent | undefined} */
  #event;
  #polls = 0;
  #timer = 0;
  #onChange;

  /** @param {string} id @param {(event: RoomEvent) => void} onChange @param {RoomEvent} [first] */
  constructor(id, onChange, first) {
    this.path = `/api/events/${id}`;
    this.#onChange = onChange;
    this.#event = first;
    this.#wait();
    document.addEventListener("visibilitychange", () => document.hidden || this.#poll());
  }

  /** @param {boolean} [always] false to be told only of a new revision */
  async refresh(always = true) {
    const poll = ++this.#polls;
    const unless = always || !this.#event ? undefined : { unless: String(this.#event.revision) };
    const event = await api("GET", `${this.path}?${new URLSearchParams({ ...this.query, ...unless })}`);
    if (!event || (poll < this.#polls && event.revision <= (this.#event?.revision ?? -1) && !always)) return;
    this.#event = event;
    this.#onChange(event);
  }

  async #poll() {
    try {
      await this.refresh(this.#polls % POLLS_A_FULL_ONE === 0);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
    } finally {
      this.#wait();
    }
  }

  #wait() {
    clearTimeout(this.#timer);
    const event = this.#event;
    const each = this.eager || event?.format === "solo" ? 0 : MS_AN_ENTRANT[event?.tables_left ? "playing" : "waiting"];
    const quiet = event && (event.status === "over" || event.format === "solo") && event.par !== null;
    this.#timer = setTimeout(
      () => this.#poll(),
      quiet && !this.eager ? QUIET_MS : LEAST_MS + each * (event?.entrants ?? 0),
    );
  }
}

/** @param {string} id */
export function noteTableVisit(id) {
  remember("event-table", id);
}

/** Once for each table, so that whoever comes back from it can stay. @param {RoomEvent} event */
export function goToNewTable({ format, you: { state, table } }) {
  if (format === "solo" || state !== "in" || table?.state !== "playing") return;
  if (recall("event-table", "") === table.id || location.pathname === url(`/t/${table.id}`)) return;
  noteTableVisit(table.id);
  location.assign(url(`/t/${table.id}`));
}

// A recording's events that pass a filter, as far as the recording has been verified.
/** @import { Recording } from "./recording.js" */

/** @typedef {{tick: number, index: number}} EventId */
/** @typedef {EventId & {sentence: string, loss: boolean}} EventRow `loss`: of a plane. */
/** @typedef {{type: string, pilot: string, words?: string}} Filter The type may be a topic of event_search.h. */

export class EventSearch {
  /** @type {{done: boolean, found: number, pilots: string[], types: string[], fullFrom: number | null}} */
  state = { done: false, found: 0, pilots: [], types: [], fullFrom: null };
  /** Rises whenever there is something else to show. */
  version = 0;

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    /** @private */ this.engine = recording.engine;
  }

  /** @param {Filter} filter */
  start(filter) {
    this.engine.call("start_search", filter);
    this.state = { ...this.state, done: false, found: 0 };
    this.version++;
  }

  /** @param {number} deadline */
  work(deadline) {
    const { done, found } = this.state;
    if (done) return;
    this.state = this.engine.call("continue_search", { deadline });
    if (this.state.done || this.state.found !== found) this.version++;
  }

  /** @param {number} tick @returns {number} */
  countBefore(tick) {
    return this.engine.call("count_found_before", { tick }).count;
  }

  /** By their places among those found. @param {number} from @param {number} to @returns {EventRow[]} */
  rows(from, to) {
    return this.engine.call("list_found", { from, to }).rows;
  }

  /** For each of so many equal parts of the recording: 0 for nothing, then an event, a kill, or a lost plane.
   * @param {number} count @returns {Uint8Array} */
  marks(count) {
    return this.engine.call("mark_found", { from: this.recording.start, to: this.recording.end, count })
      .bytes;
  }

  /** @param {number} tick @param {number} reach @returns {EventRow | undefined} */
  near(tick, reach) {
    return this.engine.call("found_near", { tick, reach }).row;
  }

  /** By a filter of its own. @param {Filter} filter @param {EventId} from @param {boolean} backwards
   * @returns {EventRow | undefined} */
  next(filter, { tick, index }, backwards) {
    return this.engine.call("find_next", { ...filter, tick, index, backwards }).row;
  }
}

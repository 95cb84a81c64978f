// A recording's frames, with the scene at any tick and the causes of any event.
import { Scene } from "../core/scene.js";
/** @import { Bodies, Frame, GameEvent } from "../core/messages.js" */

/** A seek plays at most so many ticks. */
const BOOKMARK_TICKS = 100;

export class Film {
  /** @type {Frame[]} */ frames = [];
  /** The names of the seats, for each tick from the start.
   * @private @type {string[][]} */ lineups;

  /** @param {Bodies["film"]} part */
  constructor(part) {
    this.match = part.match;
    this.cellSize = part.cellSize;
    /** These two are of the whole recording, of which this may be a stretch. */
    this.firstTick = part.firstTick;
    this.lastTick = part.lastTick;
    this.flaw = part.flaw;
    this.start = part.start.tick;
    this.lineups = [part.names];
    /** @private */ this.scene = new Scene(part.start);
    /** @private */ this.bookmarks = [this.scene.clone()];
    this.extend(part);
  }

  get end() {
    return this.start + this.frames.length;
  }

  /** Adds the part that follows, and says whether it had any frames. @param {Bodies["film"]} part */
  extend({ frames, lastTick, flaw }) {
    Object.assign(this, { lastTick, flaw });
    for (const frame of frames) {
      this.lineups.push(frame.names.length ? frame.names : this.lineups[this.frames.length]);
      this.frames.push(frame);
    }
    return frames.length > 0;
  }

  /** Valid until the next call. @param {number} tick The number of ticks played, from `start` to `end`. */
  sceneAt(tick) {
    const bookmark =
      this.bookmarks[Math.min(Math.floor((tick - this.start) / BOOKMARK_TICKS), this.bookmarks.length - 1)];
    if (tick < this.scene.tick || bookmark.tick > this.scene.tick) this.scene = bookmark.clone();
    while (this.scene.tick < tick) {
      this.scene.apply(this.frames[this.scene.tick - this.start].tick);
      if (this.scene.tick === this.start + this.bookmarks.length * BOOKMARK_TICKS)
        this.bookmarks.push(this.scene.clone());
    }
    return this.scene;
  }

  /** @param {number} tick */
  namesAt(tick) {
    return this.lineups[tick - this.start];
  }

  /** @param {number} tick @returns {Frame | undefined} */
  frameOf(tick) {
    return this.frames[tick - this.start];
  }

  /** @param {GameEvent} event */
  sentenceOf({ tick, index }) {
    return this.frameOf(tick)?.sentences[index] ?? "";
  }

  /** The event and all that led to it, earliest first, and whether any of that is from before the film.
   * @param {GameEvent} event */
  chainOf(event) {
    const chain = new Set([event]);
    let cut = false;
    for (const { causes } of chain) {
      for (const { tick, index } of causes) {
        const cause = this.frameOf(tick)?.tick.events[index];
        if (cause) chain.add(cause);
        else cut = true;
      }
    }
    return { events: [...chain].sort((a, b) => a.tick - b.tick || a.index - b.index), cut };
  }
}

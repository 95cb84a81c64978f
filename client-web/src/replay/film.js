// A recording's frames, with the world at any tick and the causes of any event.
import { WorldView } from "../core/world_view.js";
/** @import { Bodies, Frame, GameEvent } from "../core/messages.js" */

/** A seek plays at most so many ticks. */
const SNAPSHOT_TICKS = 100;

export class Film {
  /** @type {Frame[]} */ frames = [];
  /** The names of the seats, for each tick from the start.
   * @private @type {string[][]} */ namesByTick;

  /** @param {Bodies["film"]} part */
  constructor(part) {
    this.match = part.match;
    this.cellSize = part.cellSize;
    /** These two are of the whole recording, of which this may be a stretch. */
    this.firstTick = part.firstTick;
    this.lastTick = part.lastTick;
    this.flaw = part.flaw;
    this.start = part.start.tick;
    this.namesByTick = [part.names];
    /** @private */ this.world = new WorldView(part.start);
    /** @private */ this.snapshots = [this.world.clone()];
    this.extend(part);
  }

  get end() {
    return this.start + this.frames.length;
  }

  /** Adds the part that follows, and says whether it had any frames. @param {Bodies["film"]} part */
  extend({ frames, lastTick, flaw }) {
    Object.assign(this, { lastTick, flaw });
    for (const frame of frames) {
      this.namesByTick.push(frame.names.length ? frame.names : this.namesByTick[this.frames.length]);
      this.frames.push(frame);
    }
    return frames.length > 0;
  }

  /** Valid until the next call. @param {number} tick The number of ticks played, from `start` to `end`. */
  worldAt(tick) {
    const snapshot =
      this.snapshots[Math.min(Math.floor((tick - this.start) / SNAPSHOT_TICKS), this.snapshots.length - 1)];
    if (tick < this.world.tick || snapshot.tick > this.world.tick) this.world = snapshot.clone();
    while (this.world.tick < tick) {
      this.world.apply(this.frames[this.world.tick - this.start].tick);
      if (this.world.tick === this.start + this.snapshots.length * SNAPSHOT_TICKS)
        this.snapshots.push(this.world.clone());
    }
    return this.world;
  }

  /** @param {number} tick */
  namesAt(tick) {
    return this.namesByTick[tick - this.start];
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

// A recording in an engine of its own, and the tick of it that is on show. Whatever may take long is done up to a
// deadline and taken up again in the next frame, so the page never stops drawing.
import { Engine } from "../core/engine.js";
import { WorldView } from "../core/world_view.js";
/** @import { Bodies, Frame } from "../core/messages.js" */

/** @typedef {{bits: number, late: boolean, autopilot: boolean}} SeatInput */
/** @typedef {{names: string[], teamScores: Bodies["scores"]["teams"]}} Seating */
/** @typedef {Seating & {world: WorldView, recent: (Frame & {inputs: SeatInput[]})[]}} Moment The frames led up to it. */
/** @typedef {{done: boolean, ticks: number, hash: string, summary: string}} Verification */

/** A tick that is further on is sought, and what lies between is not shown. */
const MOST_PLAYED_THROUGH = 20;
const RECENT_TICKS = 10;
/** As a deadline. Infinity has no JSON. */
const NEVER = Number.MAX_VALUE;

export class Recording {
  /** @type {Verification} */ verification = { done: false, ticks: 0, hash: "", summary: "" };
  /** For showing, since it was opened. */
  ticksPlayed = 0;
  /** While it lasts, the moment before it stays on show. @private @type {{tick: number, moment?: Moment} | undefined} */
  seek;

  /** Rejects, with the cause, if not even its start can be read. @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
  static async open(name, bytes) {
    return new Recording(await Engine.start(), name, bytes);
  }

  /** @private @param {Engine} engine @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
  constructor(engine, name, bytes) {
    this.engine = engine;
    this.name = name;
    this.bytes = bytes;
    const opened = engine.call("read_recording", { name }, bytes);
    /** @type {{setup: Bodies["keyframe"]["setup"], match: string, rules: string, goal: string,
     * teams: WorldView["teams"], cellSize: number, finished: boolean, fromSetup: boolean}} */
    this.facts = opened;
    /** @type {number} */ this.start = opened.tick;
    /** It comes nearer if playing finds a flaw. @type {number} */ this.end = opened.end;
    /** @type {string} */ this.flaw = opened.flaw;
    this.moment = this.momentOf(opened);
  }

  /** Works towards showing the world after so many ticks, and says whether it does.
   * @param {number} tick @param {number} deadline
   * @param {(frame: Frame) => void} [onPlayed] For each tick that is played in sight. */
  reach(tick, deadline, onPlayed) {
    const ahead = () => Math.min(tick, this.end) - this.moment.world.tick;
    while (this.seek || ahead() !== 0) {
      if (this.seek) {
        this.continueSeek(this.seek, deadline);
      } else if (ahead() < 0 || ahead() > MOST_PLAYED_THROUGH) {
        this.seek = { tick: Math.min(tick, this.end) };
        this.engine.call("start_seek", this.seek);
      } else {
        const frame = this.play(this.moment);
        if (frame) onPlayed?.(frame);
      }
      if (performance.now() >= deadline) break;
    }
    return !this.seek && ahead() === 0;
  }

  /** However long it takes. Valid until the next call. @param {number} tick */
  worldAt(tick) {
    this.reach(tick, NEVER);
    return this.moment.world;
  }

  /** Plays on through the whole recording, apart from what is on show. @param {number} deadline */
  verify(deadline) {
    if (this.verification.done) return;
    const reply = this.engine.call("verify_recording", { deadline });
    this.verification = reply;
    this.noteCondition(reply);
  }

  /** A recording of its own. @param {number} from @param {number} to @returns {Uint8Array<ArrayBuffer>} */
  clip(from, to) {
    return this.engine.call("cut_clip", { from, to }).bytes;
  }

  /** @private @param {{tick: number, moment?: Moment}} seek @param {number} deadline */
  continueSeek(seek, deadline) {
    if (!seek.moment) {
      const reply = this.engine.call("continue_seek", { deadline });
      if (reply.view) seek.moment = this.momentOf(reply);
    } else if (seek.moment.world.tick >= seek.tick || !this.play(seek.moment)) {
      this.moment = seek.moment;
      this.seek = undefined;
    }
  }

  /** @private @param {Seating & Omit<Bodies["keyframe"], "setup">} reply @returns {Moment} */
  momentOf({ tick, view, names, teamScores }) {
    const world = new WorldView({ tick, view, setup: this.facts.setup });
    world.teams = this.facts.teams;
    return { world, names, teamScores, recent: [] };
  }

  /** @private @param {Moment} moment @returns {Frame | undefined} */
  play(moment) {
    const { frame, inputs, names, teamScores, ticksPlayed, ...condition } = this.engine.call("next_frame");
    this.ticksPlayed = ticksPlayed;
    this.noteCondition(condition);
    if (!frame) return undefined;
    moment.world.apply(frame.tick);
    const recent = [...moment.recent, { ...frame, inputs }].slice(-RECENT_TICKS);
    Object.assign(moment, { names, teamScores, recent });
    return frame;
  }

  /** @private @param {{end: number, flaw: string}} condition */
  noteCondition({ end, flaw }) {
    this.end = end;
    this.flaw = flaw;
  }
}

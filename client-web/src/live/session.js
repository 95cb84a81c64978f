// A stay in one match, as a player or a spectator, over any number of rounds. The engine's client plays it; this
// carries its bytes, wakes it, and connects again when the connection drops.
import { NO_SEAT } from "../core/messages.js";
import { Motion } from "../core/motion.js";
import { TERMS, engine } from "../core/terms.js";
import { WorldView } from "../core/world_view.js";
import { Connection, ConnectionError, credentialsFor, serverAnswers, unreachable } from "./connection.js";
import { keepName, playerName } from "./player.js";
import { Timer } from "./timer.js";
/** @import { Bodies } from "../core/messages.js" */

/** @typedef {{[Name in keyof Bodies]?: (body: Bodies[Name]) => void}} Handlers */

const STALL_MILLISECONDS = 700;
const OPENING_MILLISECONDS = 8000;
const RETRY_MILLISECONDS = 1000;
/** As long as a match waits for its players. */
const GIVE_UP_MILLISECONDS = 600_000;

export class Session {
  /** This player's, as others see it. */
  id = "";
  seat = NO_SEAT;
  roster = TERMS.emptyRoster;
  scores = TERMS.emptyScoreboard;
  /** @type {WorldView | undefined} */ world;
  /** The latest round's, with the roster that it had and the hash that the replica ended on, until the user dismisses it.
   * @type {{finish: Bodies["finish"], roster: Bodies["roster"], ownHash: string} | undefined} */ result;
  connected = false;
  /** Why it is over for good. @type {ConnectionError | undefined} */ error;
  /** In milliseconds. */
  roundTrip = 0;
  /** When the latest tick came. */
  tickedAt = -Infinity;
  /** When the lobby's countdown ends. */
  startsAt = Infinity;

  /** @private */ matchId = "";
  /** @private */ lastFinish = "";
  /** @private */ requestedName = "";
  /** @private */ motion = new Motion();
  /** Why the server last hung up. @private @type {Bodies["error"] | undefined} */ refusal;
  /** @private */ lostAt = Infinity;
  /** @private */ stopped = false;
  /** @private */ timer = new Timer();
  /** @private */ wakeAt = Infinity;

  /**
   * @param {string} match
   * @param {boolean} plays Whether it wants a seat.
   * @param {Handlers & {change: () => void, desync: (report: string) => void}} listener
   */
  constructor(match, plays, listener) {
    this.match = match;
    this.plays = plays;
    this.listener = listener;
    this.connection = this.join();
  }

  get period() {
    return 1000 / this.roster.tickRate;
  }

  get me() {
    return this.roster.members.find(({ id }) => id === this.id);
  }

  get seated() {
    return this.seat !== NO_SEAT;
  }

  get isHost() {
    return this.id !== "" && this.id === this.roster.host;
  }

  /** Whether its keys count. */
  get flying() {
    return this.connected && this.seated && this.roster.phase === "PHASE_RUNNING" && !this.roster.paused;
  }

  /** Whether the server should have been heard by now. @param {number} now */
  isStalledAt(now) {
    return this.connected && now - this.connection.heardAt > STALL_MILLISECONDS + this.roundTrip;
  }

  /** How much of the latest tick has passed. @param {number} now */
  partAt(now) {
    return Math.min((now - this.tickedAt) / this.period, 1000);
  }

  /** Moves the world's things to where they are drawn now. @param {number} now */
  animate(now) {
    if (!this.world || this.stopped) return;
    this.motion.show(this.world, engine.call("match_motion", { now }), now, this.period);
  }

  /** @param {import("./keys.js").KeyChange} change */
  holdKeys(change) {
    if (!this.stopped) engine.call("match_keys", change);
  }

  /** @param {object} envelope */
  send(envelope) {
    if (this.stopped) return;
    engine.call("match_send", envelope);
    this.advance();
  }

  /** @param {string} kind @param {object} [details] */
  order(kind, details) {
    this.send({ order: { kind, ...details } });
  }

  /** The browser keeps the name once the server has accepted it. @param {string} name */
  rename(name) {
    this.requestedName = name.trim();
    this.send({ rename: { name: this.requestedName } });
  }

  /** Gives up the seat. */
  leave() {
    if (this.connected) this.connection.send(engine.call("encode_message", { leave: {} }).bytes);
    this.stop();
  }

  /** @private */
  stop() {
    this.connected = false;
    this.stopped = true;
    this.timer.clear();
    this.connection.close();
  }

  /** Starts afresh, with whichever match has the name. @private */
  join() {
    const { match } = this;
    const name = this.me?.name ?? playerName();
    engine.call("match_join", { match, name, spectator: !this.plays, ...credentialsFor(match) });
    this.matchId = "";
    this.world = undefined;
    return this.connect();
  }

  /** @private */
  connect() {
    this.refusal = undefined;
    if (this.world) this.wakeIn(OPENING_MILLISECONDS, () => this.onClosed(""));
    return new Connection(this.match, {
      open: () => {
        engine.call("match_connected", { now: performance.now() });
        this.advance();
      },
      bytes: (bytes) => this.advance(bytes),
      closed: () => this.onClosed(""),
    });
  }

  /** Gives the engine what has come, and does as it says. @private @param {Uint8Array} [received] */
  advance(received) {
    if (!this.connection.isOpen && !received) return;
    const now = performance.now();
    const { bytes, messages, desync, failure, wantsNewConnection, roundTrip, wait } = engine.call(
      "match_advance",
      { now },
      received,
    );
    this.connection.send(bytes);
    this.roundTrip = roundTrip;
    if (now + wait < this.wakeAt - 1) this.wakeIn(wait, () => this.advance());
    /** @type {Record<string, ((body: any) => void) | undefined>} */
    const handlers = this.handlers();
    for (const [name, body] of messages.flatMap(Object.entries)) handlers[name]?.(body);
    if (desync) this.listener.desync(desync);
    // The first keyframe may be slow to come.
    if (failure || (wantsNewConnection && (this.world || this.refusal))) this.onClosed(failure);
  }

  /** Replaces the call that was waiting. @private @param {number} milliseconds @param {() => void} callback */
  wakeIn(milliseconds, callback) {
    this.wakeAt = performance.now() + milliseconds;
    this.timer.set(Math.ceil(milliseconds), () => {
      this.wakeAt = Infinity;
      callback();
    });
  }

  /** @private @returns {Handlers} */
  handlers() {
    const { listener } = this;
    return {
      ...listener,
      welcome: ({ id, seat, matchId }) => {
        if (matchId !== this.matchId) this.motion.reset();
        Object.assign(this, { id, seat, matchId, connected: true, lostAt: Infinity });
      },
      roster: (roster) => this.onRoster(roster),
      keyframe: (keyframe) => {
        this.world = Object.assign(new WorldView(keyframe), { teams: this.roster.teams });
        listener.keyframe?.(keyframe);
        listener.change();
      },
      tick: (tick) => {
        this.world?.apply(tick);
        this.tickedAt = performance.now();
        listener.tick?.(tick);
      },
      scores: (scores) => {
        this.scores = scores;
        listener.scores?.(scores);
      },
      finish: (finish) => this.onFinish(finish),
      error: (error) => (this.refusal = error),
    };
  }

  /** @private @param {Bodies["roster"]} roster */
  onRoster(roster) {
    this.roster = roster;
    // A finish that was missed comes before any roster.
    if (this.result?.roster.match === "") this.result = { ...this.result, roster };
    this.startsAt = roster.countdown < 0 ? Infinity : performance.now() + roster.countdown;
    this.plays = this.seated || Boolean(this.me?.waiting);
    if (this.world) this.world.teams = roster.teams;
    if (this.me?.name === this.requestedName) {
      keepName(this.requestedName);
      this.requestedName = "";
    }
    this.listener.change();
  }

  /** The server repeats a finish to whoever returns, who may have dismissed it.
   * @private @param {Bodies["finish"]} finish */
  onFinish(finish) {
    const key = [finish.standings.matches, finish.recording, finish.hash].join();
    if (key !== this.lastFinish)
      this.result = { finish, roster: this.roster, ownHash: engine.call("match_hash").hash };
    this.lastFinish = key;
    this.listener.change();
  }

  /** @private @param {string} failure Why the engine has given up, if it has. */
  onClosed(failure) {
    if (this.stopped) return;
    const first = this.connected;
    const code = this.refusal?.code ?? "";
    this.connected = false;
    this.lostAt = Math.min(this.lostAt, performance.now());
    this.connection.close();
    engine.call("match_disconnected");
    if (code === "NOT_FOUND" && this.matchId) {
      this.connection = this.join();
    } else if (!failure && this.world && performance.now() - this.lostAt < GIVE_UP_MILLISECONDS) {
      this.wakeIn(first ? 0 : RETRY_MILLISECONDS, () => void this.retry());
    } else {
      this.stop();
      this.error = failure ? new ConnectionError({ code, message: failure }) : unreachable();
    }
    this.listener.change();
  }

  /** @private */
  async retry() {
    const answers = await serverAnswers();
    if (this.stopped) return;
    if (answers) this.connection = this.connect();
    else this.onClosed("");
  }
}

// A stay in one match, as a player or a spectator, over any number of rounds. It connects again when the connection
// drops; the server knows the player by the secret in each hello, and gives its seat back.
import { BODIES, NO_SEAT, withDefaults } from "../core/messages.js";
import { WorldView } from "../core/world_view.js";
import { Connection, ConnectionError, UNREACHABLE, serverAnswers } from "./connection.js";
import { keepName, playerName } from "./player.js";
import { Timer } from "./timer.js";
/** @import { Bodies } from "../core/messages.js" */
/** @import { Handlers } from "./connection.js" */

const PING_MILLISECONDS = 1000;
/** While the server has nothing to say it is pinged more often, so that a cut shows within a second. */
const QUIET_MILLISECONDS = 200;
const STALL_MILLISECONDS = 700;
const SILENCE_MILLISECONDS = 8000;
const RETRY_MILLISECONDS = 1000;
/** As long as a match waits for its players. */
const GIVE_UP_MILLISECONDS = 600_000;
const TRANSIENT = new Set([UNREACHABLE, "TIMED_OUT", "TOO_SLOW", "RESTARTING", "BUSY"]);
const SUBSCRIPTION = { view: true, allEvents: true, explosions: true, scores: true };

export class Session {
  /** This player's, as others see it. */
  id = "";
  seat = NO_SEAT;
  roster = withDefaults(BODIES.roster, {});
  scores = withDefaults(BODIES.scores, {});
  /** @type {WorldView | undefined} */ world;
  /** The latest round's, with the roster that it had, until the user dismisses it.
   * @type {{finish: Bodies["finish"], roster: Bodies["roster"]} | undefined} */ result;
  connected = false;
  /** Why it is over for good. @type {ConnectionError | undefined} */ error;
  /** The least of the last few, in milliseconds. */
  roundTrip = 0;
  /** When the latest tick came. */
  tickedAt = -Infinity;
  /** When the lobby's countdown ends. */
  startsAt = Infinity;

  /** @private */ matchId = "";
  /** @private */ lastFinish = "";
  /** @private */ requestedName = "";
  /** @private @type {number[]} */ roundTrips = [];
  /** @private */ pingedAt = 0;
  /** @private */ lostAt = Infinity;
  /** @private */ stopped = false;
  /** Watches the connection while there is one, and otherwise tries for the next. @private */ timer =
    new Timer();

  /**
   * @param {string} match
   * @param {boolean} plays Whether it wants a seat.
   * @param {Handlers & {change: () => void}} listener
   */
  constructor(match, plays, listener) {
    this.match = match;
    this.plays = plays;
    this.listener = listener;
    this.connection = this.connect();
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

  /** @param {object} envelope */
  send(envelope) {
    this.connection.send(envelope);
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
    if (this.connected) this.send({ leave: {} });
    this.stop();
  }

  /** @private */
  stop() {
    this.connected = false;
    this.stopped = true;
    this.timer.clear();
    this.connection.close();
  }

  /** @private */
  connect() {
    const { match, matchId } = this;
    const role = this.plays ? "ROLE_PLAYER" : "ROLE_SPECTATOR";
    const name = this.me?.name ?? playerName();
    this.timer.set(QUIET_MILLISECONDS, () => this.checkConnection());
    return new Connection(
      { match, matchId, name, role, subscription: SUBSCRIPTION, mustExist: true },
      this.handlers(),
      (error) => this.onClosed(error),
    );
  }

  /** @private @returns {Handlers} */
  handlers() {
    const { listener } = this;
    return {
      ...listener,
      welcome: ({ id, seat, matchId }) => {
        Object.assign(this, { id, seat, matchId, connected: true, lostAt: Infinity });
        this.ping();
      },
      roster: (roster) => this.onRoster(roster),
      keyframe: (keyframe) => {
        this.world = Object.assign(new WorldView(keyframe), { teams: this.roster.teams });
        listener.keyframe?.(keyframe);
        listener.change();
      },
      tick: (tick) => {
        const now = performance.now();
        this.world?.apply(tick, this.partAt(now));
        this.tickedAt = now;
        listener.tick?.(tick);
      },
      scores: (scores) => {
        this.scores = scores;
        listener.scores?.(scores);
      },
      preview: (preview) => {
        if (this.world) this.world.preview = preview;
      },
      finish: (finish) => this.onFinish(finish),
      pong: ({ stamp }) => {
        this.roundTrips = [...this.roundTrips.slice(-4), performance.now() - Number(stamp) / 1000];
        this.roundTrip = Math.min(...this.roundTrips);
      },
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
    if (key !== this.lastFinish) this.result = { finish, roster: this.roster };
    this.lastFinish = key;
    if (this.world) this.world.preview = undefined;
    this.listener.change();
  }

  /** @private */
  ping() {
    this.pingedAt = performance.now();
    this.send({ ping: { stamp: String(Math.round(this.pingedAt * 1000)) } });
  }

  /** @private */
  checkConnection() {
    const now = performance.now();
    const quiet = now - this.connection.heardAt;
    if (quiet > SILENCE_MILLISECONDS && this.world) {
      this.connection.close();
      return this.onClosed(new ConnectionError({ code: UNREACHABLE, message: "the server does not answer" }));
    }
    if (this.connected && (quiet >= QUIET_MILLISECONDS || now - this.pingedAt >= PING_MILLISECONDS))
      this.ping();
    this.timer.set(QUIET_MILLISECONDS, () => this.checkConnection());
  }

  /** @private @param {ConnectionError} error */
  onClosed(error) {
    const first = this.connected;
    this.connected = false;
    this.lostAt = Math.min(this.lostAt, performance.now());
    if (error.code === "NOT_FOUND" && this.matchId) {
      // Another match may have the name by now.
      this.matchId = "";
      this.connection = this.connect();
    } else if (
      TRANSIENT.has(error.code) &&
      this.world &&
      performance.now() - this.lostAt < GIVE_UP_MILLISECONDS
    ) {
      this.timer.set(first ? 0 : RETRY_MILLISECONDS, () => void this.retry(error));
    } else {
      this.stop();
      this.error = error;
    }
    this.listener.change();
  }

  /** @private @param {ConnectionError} error Why the last connection ended. */
  async retry(error) {
    const answers = await serverAnswers();
    if (this.stopped) return;
    if (answers) this.connection = this.connect();
    else this.onClosed(error);
  }
}

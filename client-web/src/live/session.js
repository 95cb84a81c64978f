// A stay in one match, as a player or a spectator. It connects again when the connection drops, and keeps the seat's
// token for the tab, so that a reload returns to the same plane.
import { BODIES, NO_SEAT, withDefaults } from "../core/messages.js";
import { tabStore } from "../core/preferences.js";
import { WorldView } from "../core/world_view.js";
import { Connection, UNREACHABLE } from "./connection.js";
/** @import { Bodies } from "../core/messages.js" */
/** @import { Handlers, ConnectionError } from "./connection.js" */

const PING_MILLISECONDS = 1000;
const SILENCE_MILLISECONDS = 8000;
const RETRY_MILLISECONDS = 1000;
const MAX_RETRIES = 60;
const TRANSIENT = new Set([UNREACHABLE, "TIMED_OUT", "TOO_SLOW", "RESTARTING", "BUSY"]);
const STALE_TOKEN = new Set(["NOT_FOUND", "WRONG_TOKEN"]);

/** @param {string} match */
const seatTokenKey = (match) => `seat.${match}`;

/** @param {string} match */
export const hasSeatIn = (match) => tabStore.get(seatTokenKey(match)) !== "";

export class Session {
  seat = NO_SEAT;
  roster = withDefaults(BODIES.roster, {});
  /** @type {WorldView | undefined} */ world;
  /** @type {Bodies["finish"] | undefined} */ finish;
  connected = false;
  /** The least of the last few, in milliseconds. */
  roundTrip = 0;
  /** When the latest tick came. */
  tickedAt = -Infinity;

  /** @private @type {number[]} */ roundTrips = [];
  /** @private */ pingedAt = 0;
  /** @private */ unansweredSince = Infinity;
  /** @private */ retries = 0;
  /** @private */ retryTimer = 0;

  /**
   * @param {{match: string, name: string, plays: boolean}} who
   * @param {Handlers & {change: () => void, end: (error: ConnectionError) => void}} listener
   */
  constructor(who, listener) {
    this.who = who;
    this.listener = listener;
    this.connection = this.connect();
    this.pingTimer = setInterval(() => this.keepAlive(), PING_MILLISECONDS / 2);
  }

  get period() {
    return 1000 / this.roster.tickRate;
  }

  get running() {
    return this.connected && this.roster.phase === "PHASE_RUNNING" && !this.roster.paused;
  }

  /** How much of the latest tick has passed. @param {number} now */
  partAt(now) {
    return Math.min((now - this.tickedAt) / this.period, 1000);
  }

  /** @param {object} envelope */
  send(envelope) {
    this.connection.send(envelope);
  }

  /** Gives up the seat. */
  leave() {
    if (this.connected) {
      this.send({ leave: {} });
      if (this.who.plays) tabStore.set(seatTokenKey(this.who.match), "");
    }
    this.stop();
  }

  /** @private */
  stop() {
    this.connected = false;
    clearInterval(this.pingTimer);
    clearTimeout(this.retryTimer);
    this.connection.close();
  }

  /** @private */
  connect() {
    const { match, name, plays } = this.who;
    const seatToken = plays && hasSeatIn(match) ? JSON.parse(tabStore.get(seatTokenKey(match))) : {};
    const role = plays ? "ROLE_PLAYER" : "ROLE_SPECTATOR";
    const subscription = { view: true, allEvents: true, explosions: true };
    this.unansweredSince = performance.now();
    return new Connection(
      { match, name, role, subscription, mustExist: true, ...seatToken },
      this.handlers(),
      (error) => this.onClosed(error),
    );
  }

  /** @private @returns {Handlers} */
  handlers() {
    const { listener } = this;
    return {
      ...listener,
      welcome: ({ seat, matchId, token }) => {
        Object.assign(this, { seat, connected: true, retries: 0, finish: undefined });
        if (token) tabStore.set(seatTokenKey(this.who.match), JSON.stringify({ matchId, token }));
        this.ping();
      },
      roster: (roster) => {
        this.roster = roster;
        listener.change();
      },
      keyframe: (keyframe) => {
        this.world = new WorldView(keyframe);
        listener.keyframe?.(keyframe);
        listener.change();
      },
      tick: (tick) => {
        const now = performance.now();
        this.world?.apply(tick, this.partAt(now));
        this.tickedAt = now;
        // A hidden tab's timers are slowed, but not its messages.
        this.keepAlive();
        listener.tick?.(tick);
      },
      preview: (preview) => {
        if (this.world) this.world.preview = preview;
      },
      finish: (finish) => {
        this.finish = finish;
        if (this.world) this.world.preview = undefined;
        listener.change();
      },
      pong: ({ stamp }) => {
        this.unansweredSince = Infinity;
        this.roundTrips = [...this.roundTrips.slice(-4), performance.now() - Number(stamp) / 1000];
        this.roundTrip = Math.min(...this.roundTrips);
      },
    };
  }

  /** @private */
  ping() {
    this.pingedAt = performance.now();
    this.unansweredSince = Math.min(this.unansweredSince, this.pingedAt);
    this.send({ ping: { stamp: String(Math.round(this.pingedAt * 1000)) } });
  }

  /** @private */
  keepAlive() {
    const now = performance.now();
    if (now - this.unansweredSince > SILENCE_MILLISECONDS) {
      this.connection.close();
      this.retry();
    } else if (this.connected && now - this.pingedAt >= PING_MILLISECONDS) {
      this.ping();
    }
  }

  /** @private @param {ConnectionError} error */
  onClosed(error) {
    if (STALE_TOKEN.has(error.code) && this.who.plays && hasSeatIn(this.who.match)) {
      tabStore.set(seatTokenKey(this.who.match), "");
      this.connection = this.connect();
    } else if (TRANSIENT.has(error.code) && this.world && this.retries < MAX_RETRIES) {
      this.retry();
    } else {
      this.stop();
      this.listener.end(error);
    }
  }

  /** @private */
  retry() {
    this.connected = false;
    this.unansweredSince = Infinity;
    this.retryTimer = setTimeout(
      () => (this.connection = this.connect()),
      this.retries++ ? RETRY_MILLISECONDS : 0,
    );
    this.listener.change();
  }
}

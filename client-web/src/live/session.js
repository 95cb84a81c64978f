// A stay in one match, as a player or a spectator. It connects again when the line drops, and keeps the seat's
// token for the tab, so that a reload returns to the same plane.
import { BODIES, NO_SEAT, complete } from "../core/messages.js";
import { ofThisTab } from "../core/preferences.js";
import { Scene } from "../core/scene.js";
import { Line, UNREACHABLE } from "./line.js";
/** @import { Bodies } from "../core/messages.js" */
/** @import { Handlers, Refusal } from "./line.js" */

const PING_MILLISECONDS = 1000;
const SILENCE_MILLISECONDS = 8000;
const RETRY_MILLISECONDS = 1000;
const MAX_RETRIES = 60;
const PASSING = new Set([UNREACHABLE, "TIMED_OUT", "TOO_SLOW", "RESTARTING", "BUSY"]);
const STALE_TICKET = new Set(["NOT_FOUND", "WRONG_TOKEN"]);

/** @param {string} match */
const ticketKey = (match) => `ticket.${match}`;

/** @param {string} match */
export const hasSeatIn = (match) => ofThisTab.get(ticketKey(match)) !== "";

export class Session {
  seat = NO_SEAT;
  roster = complete(BODIES.roster, {});
  /** @type {Scene | undefined} */ scene;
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
   * @param {Handlers & {change: () => void, end: (refusal: Refusal) => void}} listener
   */
  constructor(who, listener) {
    this.who = who;
    this.listener = listener;
    this.line = this.connect();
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
    this.line.send(envelope);
  }

  /** Gives up the seat. */
  leave() {
    if (this.connected) {
      this.send({ leave: {} });
      if (this.who.plays) ofThisTab.set(ticketKey(this.who.match), "");
    }
    this.stop();
  }

  /** @private */
  stop() {
    this.connected = false;
    clearInterval(this.pingTimer);
    clearTimeout(this.retryTimer);
    this.line.close();
  }

  /** @private */
  connect() {
    const { match, name, plays } = this.who;
    const ticket = plays && hasSeatIn(match) ? JSON.parse(ofThisTab.get(ticketKey(match))) : {};
    const role = plays ? "ROLE_PLAYER" : "ROLE_SPECTATOR";
    const subscription = { view: true, allEvents: true, explosions: true };
    this.unansweredSince = performance.now();
    return new Line(
      { match, name, role, subscription, mustExist: true, ...ticket },
      this.handlers(),
      (refusal) => this.lose(refusal),
    );
  }

  /** @private @returns {Handlers} */
  handlers() {
    const { listener } = this;
    return {
      ...listener,
      welcome: ({ seat, matchId, token }) => {
        Object.assign(this, { seat, connected: true, retries: 0, finish: undefined });
        if (token) ofThisTab.set(ticketKey(this.who.match), JSON.stringify({ matchId, token }));
        this.ping();
      },
      roster: (roster) => {
        this.roster = roster;
        listener.change();
      },
      keyframe: (keyframe) => {
        this.scene = new Scene(keyframe);
        listener.keyframe?.(keyframe);
        listener.change();
      },
      tick: (tick) => {
        const now = performance.now();
        this.scene?.apply(tick, this.partAt(now));
        this.tickedAt = now;
        // A hidden tab's timers are slowed, but not its messages.
        this.keepAlive();
        listener.tick?.(tick);
      },
      preview: (preview) => {
        if (this.scene) this.scene.preview = preview;
      },
      finish: (finish) => {
        this.finish = finish;
        if (this.scene) this.scene.preview = undefined;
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
      this.line.close();
      this.retry();
    } else if (this.connected && now - this.pingedAt >= PING_MILLISECONDS) {
      this.ping();
    }
  }

  /** @private @param {Refusal} refusal */
  lose(refusal) {
    if (STALE_TICKET.has(refusal.code) && this.who.plays && hasSeatIn(this.who.match)) {
      ofThisTab.set(ticketKey(this.who.match), "");
      this.line = this.connect();
    } else if (PASSING.has(refusal.code) && this.scene && this.retries < MAX_RETRIES) {
      this.retry();
    } else {
      this.stop();
      this.listener.end(refusal);
    }
  }

  /** @private */
  retry() {
    this.connected = false;
    this.unansweredSince = Infinity;
    this.retryTimer = setTimeout(() => (this.line = this.connect()), this.retries++ ? RETRY_MILLISECONDS : 0);
    this.listener.change();
  }
}

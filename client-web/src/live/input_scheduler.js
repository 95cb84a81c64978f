// Decides when each input leaves and which tick it names: as late as still reaches the server in time, so that a
// key counts for the first tick that it can.
import { Timer } from "./timer.js";
/** @import { Keys } from "./keys.js" */
/** @import { Session } from "./session.js" */

/** An input leaves this long before it would be late, to allow for jitter. */
const MARGIN_MILLISECONDS = 25;
const REMEMBERED_TICKS = 20;

export class InputScheduler {
  /** When each of the latest ticks would have had tick 0 come.
   * @private @type {number[]} */ origins = [];
  /** @private */ next = 0;
  /** @private */ sentAt = 0;
  /** @private */ timer = new Timer();

  /** @param {Session} session @param {Keys} keys @param {AbortSignal} signal */
  constructor(session, keys, signal) {
    this.session = session;
    this.keys = keys;
    keys.onPress = () => this.sendPress();
    signal.addEventListener("abort", () => this.timer.clear());
  }

  /** After a keyframe or a pause: the ticks that were seen say nothing of those to come. */
  restart() {
    this.origins = [];
    this.next = 0;
  }

  /** @param {number} tick Has just come. */
  onTick(tick) {
    const { tickedAt, period } = this.session;
    this.origins = [...this.origins.slice(1 - REMEMBERED_TICKS), tickedAt - tick * period];
    this.sendDue();
  }

  sendDue() {
    this.timer.clear();
    const { world, flying } = this.session;
    if (!world || !flying) return this.restart();
    this.next = Math.max(this.next, world.tick);
    const now = performance.now();
    while (this.dueTime(world.tick) <= now) {
      this.session.send({ control: { tick: this.next++, keys: this.keys.take() } });
      this.sentAt = now;
    }
    const wait = this.dueTime(world.tick) - now;
    if (wait < Infinity) this.timer.set(wait, () => this.sendDue());
  }

  /** @private @param {number} unsealed The first tick that has not come. */
  dueTime(unsealed) {
    const { roster, period, roundTrip } = this.session;
    if (roster.pacing === "PACING_LOCKSTEP" || this.origins.length === 0) {
      return this.next > unsealed ? Infinity : this.sentAt + period;
    }
    // When the ticks stop coming, so do the inputs.
    const stalled = this.next - unsealed > Math.min(3 + (roundTrip + MARGIN_MILLISECONDS) / period, 512);
    return stalled ? Infinity : this.deadline(this.next) - MARGIN_MILLISECONDS;
  }

  /** The last moment at which an input for this tick can leave. @private @param {number} tick */
  deadline(tick) {
    return Math.min(...this.origins) + tick * this.session.period - this.session.roundTrip;
  }

  /** The server merges the inputs for a tick, so a press need not wait for the next that is due. Nor need its
   * picture wait for the tick: the server answers with a preview. @private */
  sendPress() {
    const { flying, roster } = this.session;
    if (!flying || roster.pacing === "PACING_LOCKSTEP" || this.origins.length === 0) return;
    const tick =
      this.next > 0 && performance.now() < this.deadline(this.next - 1) ? this.next - 1 : this.next;
    this.session.send({ control: { tick, keys: this.keys.take(), preview: true } });
  }
}

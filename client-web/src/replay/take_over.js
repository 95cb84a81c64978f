// The choices for flying on from the tick that is on show.
import { el, field, form, select, setText } from "../core/dom.js";
import { NO_SEAT } from "../core/messages.js";
import { clockText } from "../core/numbers.js";
/** @import { Moment } from "./recording.js" */

/** @typedef {{tick: number, seat: number, others: string}} TakeOver The others are "recorded", or bots of that skill. */

export class TakeOverForm {
  /** @private */ seat = select("Seat", []);
  /** @private */ others = select("The others", [
    ["recorded", "Press their recorded keys"],
    ["novice", "Are novice bots"],
    ["veteran", "Are veteran bots"],
    ["ace", "Are ace bots"],
  ]);
  /** @private */ fly = el("button", "primary");
  /** @private */ tick = 0;
  /** @private */ followed = NO_SEAT;

  /** @param {(choice: TakeOver) => void} start */
  constructor(start) {
    this.element = form(
      "scroller stack",
      () => start({ tick: this.tick, seat: Number(this.seat.value), others: this.others.value }),
      field("Seat", this.seat),
      field("The others", this.others),
      el("div", "row", this.fly),
      el(
        "small",
        {},
        "Fly on from this tick, and see how else it might have gone. You can save that as a recording of its own.",
      ),
    );
  }

  /** Once a frame. @param {Moment} moment @param {number} followed The seat that is offered. */
  show({ world, names }, followed) {
    this.tick = world.tick;
    if (!this.element.offsetParent) return;
    setText(this.fly, `Fly from ${clockText(world.tick)}`);
    names.forEach((name, seat) =>
      setText(this.seat.options[seat] ?? this.seat.appendChild(el("option", { value: String(seat) })), name),
    );
    if (followed !== this.followed && followed !== NO_SEAT)
      this.seat.value = String((this.followed = followed));
  }
}

// The keys that each pilot pressed: bright on the tick that is shown, and dim for a second after.
import { el, keyed, setChildren } from "../core/dom.js";
import { seatTag } from "../hud/scoreboard.js";
import { CONTROLS } from "../live/keys.js";
/** @import { Moment } from "./recording.js" */

export class KeyTable {
  element = el("ul", { className: "key-table scroller", ariaLabel: "Keys" });
  /** @private @type {unknown} */ shown;

  /** Once a frame. @param {Moment} moment @param {number} followed Its seat comes first. */
  show({ world, names, recent }, followed) {
    if (!this.element.offsetParent || (this.shown === recent && this.followed === followed)) return;
    this.shown = recent;
    /** @private */ this.followed = followed;
    const row = (/** @type {number} */ seat) => {
      const { bits = 0, late = false, autopilot = false } = recent.at(-1)?.inputs[seat] ?? {};
      const lately = recent.reduce((all, { inputs }) => all | (inputs[seat]?.bits ?? 0), 0);
      const notes = Object.entries({ late, autopilot }).flatMap(([note, holds]) =>
        holds ? el("span", "badge", note) : [],
      );
      const keys = Object.values(CONTROLS).map(({ bit, label }) =>
        el("kbd", bits & bit ? "down" : lately & bit ? "lately" : "", label),
      );
      return keyed(
        seat,
        el("li", {}, el("p", {}, seatTag(world, names, seat), ...notes), el("div", {}, ...keys)),
      );
    };
    const seats = world.seats
      .map(({ seat }) => seat)
      .sort((a, b) => Number(b === followed) - Number(a === followed));
    setChildren(this.element, ...seats.map(row));
  }
}

// The line that says how the mission's objectives stand. The engine words it.
import { colouredText, el, setChildren } from "../core/dom.js";
import { NO_SEAT } from "../core/messages.js";
import { liveryOfSeat, liveryOfSide } from "../draw/palette.js";
/** @import { WorldView } from "../core/world_view.js" */

export class Progress {
  element = el("div", { className: "progress panel", role: "status", ariaLabel: "Objectives" });
  /** @private @type {unknown} */ shown;

  /** A spectator who follows nobody sees the first seat's. @param {WorldView} world @param {number} seat @param {string[]} names */
  show(world, seat, names) {
    const { line } = world.progress.seats[seat] ?? world.progress.seats[0] ?? {};
    if (line === this.shown) return;
    this.shown = line;
    const pieces = (line ?? []).flatMap(({ text, side, seat: named }) => [
      ...(named === NO_SEAT ? [] : [colouredText(names[named] ?? "", liveryOfSeat(world, named)[0])]),
      side ? colouredText(text, liveryOfSide(world, side)[0]) : el("span", {}, text),
    ]);
    setChildren(this.element, ...pieces);
  }
}

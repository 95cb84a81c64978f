// The seats by score.
import { el, colouredText } from "../core/dom.js";
import { liveryOfSeat } from "../draw/palette.js";
/** @import { WorldView } from "../core/world_view.js" */

/** @param {string[]} names @param {number} seat */
export const nameOf = (names, seat) => names[seat] || `Seat ${seat}`;

/** @param {WorldView} world @param {string[]} names @param {number} seat */
export const seatTag = (world, names, seat) =>
  colouredText(nameOf(names, seat), liveryOfSeat(world, seat)[0]);

export class Scoreboard {
  element = el("table", { className: "scoreboard panel", ariaLabel: "Scoreboard" });
  /** @private */ shown = "";

  /** @param {(seat: number) => void} [choose] Called when a row is clicked. */
  constructor(choose) {
    this.choose = choose;
  }

  /** @param {WorldView} world @param {string[]} names @param {number} followed @param {string[]} [notes] By seat. */
  show(world, names, followed, notes = []) {
    const seats = [...world.seats].sort((a, b) => b.score - a.score || a.seat - b.seat);
    const summary = JSON.stringify([
      seats.map((s) => [s.seat, s.score, s.kills, s.deaths]),
      names,
      followed,
      notes,
    ]);
    if (summary === this.shown) return;
    this.shown = summary;
    const rows = seats.map(({ seat, score, kills, deaths }) =>
      el(
        "tr",
        { className: seat === followed ? "followed" : "", onpointerdown: () => this.choose?.(seat) },
        el("td", {}, seatTag(world, names, seat), el("small", {}, notes[seat] ?? "")),
        ...[score, kills, deaths].map((number) => el("td", {}, String(number))),
      ),
    );
    const heads = ["Pilot", "Score", "Kills", "Lost"].map((head) => el("th", {}, head));
    this.element.replaceChildren(el("tr", {}, ...heads), ...rows);
  }
}

// The seats by score.
import { el, tinted } from "../core/dom.js";
import { liveryOfSeat } from "../draw/palette.js";
/** @import { Scene } from "../core/scene.js" */

/** @param {string[]} names @param {number} seat */
export const nameOf = (names, seat) => names[seat] || `Seat ${seat}`;

/** @param {Scene} scene @param {string[]} names @param {number} seat */
export const seatTag = (scene, names, seat) => tinted(nameOf(names, seat), liveryOfSeat(scene, seat)[0]);

export class Scoreboard {
  element = el("table", { className: "scoreboard panel", ariaLabel: "Scoreboard" });
  /** @private */ shown = "";

  /** @param {(seat: number) => void} [choose] Called when a row is clicked. */
  constructor(choose) {
    this.choose = choose;
  }

  /** @param {Scene} scene @param {string[]} names @param {number} followed @param {string[]} [notes] By seat. */
  show(scene, names, followed, notes = []) {
    const seats = [...scene.seats].sort((a, b) => b.score - a.score || a.seat - b.seat);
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
        el("td", {}, seatTag(scene, names, seat), el("small", {}, notes[seat] ?? "")),
        ...[score, kills, deaths].map((number) => el("td", {}, String(number))),
      ),
    );
    const heads = ["Pilot", "Score", "Kills", "Lost"].map((head) => el("th", {}, head));
    this.element.replaceChildren(el("tr", {}, ...heads), ...rows);
  }
}

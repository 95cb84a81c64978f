// The pilots by score.
import { colouredText, el, keyed, setChildren } from "../core/dom.js";
import { NO_SEAT } from "../core/messages.js";
import { liveryOfSeat } from "../draw/palette.js";
/** @import { WorldView } from "../core/world_view.js" */

/** @typedef {{seat: number, name: string, note: string, score: number, kills: number, deaths: number}} Row */

/** @param {string[]} names @param {number} seat */
const nameOf = (names, seat) => names[seat] || `Seat ${seat}`;

/** @param {WorldView} world @param {string[]} names @param {number} seat */
export const seatTag = (world, names, seat) =>
  colouredText(nameOf(names, seat), liveryOfSeat(world, seat)[0]);

/** After its team's emblem, if there are teams. @param {WorldView} world @param {number} seat @param {string} name */
export function withEmblem(world, seat, name) {
  const team = world.teams.find((each) => each.team === world.seats[seat]?.team);
  return team ? `${team.emblem} ${name}` : name;
}

export class Scoreboard {
  element = el("table", { className: "scoreboard panel", ariaLabel: "Scoreboard" });
  /** @private */ shown = "";

  /** @param {(seat: number) => void} choose Called when a row is clicked. */
  constructor(choose) {
    this.choose = choose;
  }

  /** @param {WorldView} world @param {Row[]} rows The best first. One who has left has no seat. */
  show(world, rows) {
    const cells = rows.map(({ seat, name, note, score, kills, deaths }) => ({
      seat,
      name: withEmblem(world, seat, name),
      colour: seat === NO_SEAT ? "" : liveryOfSeat(world, seat)[0],
      note,
      figures: [score, kills, deaths],
    }));
    if (JSON.stringify(cells) === this.shown) return;
    this.shown = JSON.stringify(cells);
    setChildren(
      this.element,
      el("tr", {}, ...["Pilot", "Score", "Kills", "Lost"].map((head) => el("th", {}, head))),
      ...cells.map(({ seat, name, colour, note, figures }) =>
        keyed(
          seat,
          el(
            "tr",
            { onpointerdown: () => seat !== NO_SEAT && this.choose(seat) },
            el("td", {}, colouredText(name, colour), el("small", {}, note)),
            ...figures.map((figure) => el("td", {}, String(figure))),
          ),
        ),
      ),
    );
  }

  /** @param {number} seat */
  highlight(seat) {
    for (const row of this.element.rows)
      row.classList.toggle("followed", seat !== NO_SEAT && row.dataset.key === String(seat));
  }
}

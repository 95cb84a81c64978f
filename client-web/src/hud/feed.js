// Short lines that come and go: kills in one feed, chat and notices in another.
import { el, colouredText } from "../core/dom.js";
import { NO_SEAT } from "../core/messages.js";
import { liveryOfSeat } from "../draw/palette.js";
import { seatTag } from "./scoreboard.js";
/** @import { Bodies, GameEvent } from "../core/messages.js" */
/** @import { WorldView } from "../core/world_view.js" */

export class Feed {
  /** @param {string} ariaLabel @param {number} lines How many it keeps. */
  constructor(ariaLabel, lines) {
    this.element = el("div", { className: "feed", role: "log", ariaLabel });
    this.lines = lines;
  }

  /** @param {(Node | string)[]} words */
  add(...words) {
    this.element.append(el("p", {}, ...words));
    if (this.element.childElementCount > this.lines) this.element.firstElementChild?.remove();
  }

  clear() {
    this.element.replaceChildren();
  }

  /** @param {WorldView} world @param {string[]} names @param {GameEvent[]} events */
  addKills(world, names, events) {
    for (const { type, thing, kind, seat, blame } of events) {
      if (type !== "EVENT_TYPE_KILL") continue;
      const pilot = thing === world.seats[seat]?.plane ? seat : NO_SEAT;
      const killers = blame.filter((each) => each !== pilot);
      const tags = killers.flatMap((each) => [" + ", seatTag(world, names, each)]).slice(1);
      if (pilot === NO_SEAT) {
        if (killers.length) this.add(...tags, ` destroyed ${kind.replaceAll("-", " ")}`);
      } else if (killers.length) {
        this.add(...tags, " pass down ", seatTag(world, names, pilot));
      } else {
        this.add(seatTag(world, names, pilot), " went down");
      }
    }
  }

  /** @param {WorldView | undefined} world @param {Bodies["said"]} said */
  addChat(world, { seat, name, text }) {
    const colour = world && seat !== NO_SEAT ? liveryOfSeat(world, seat)[0] : "#c3c8d6";
    this.add(colouredText(name, colour), ": ", el("bdi", {}, text));
  }
}

// Short lines that come and go: kills in one feed, chat and notices in another.
import { el, tinted } from "../core/dom.js";
import { NO_SEAT } from "../core/messages.js";
import { liveryOfSeat } from "../draw/palette.js";
import { seatTag } from "./scoreboard.js";
/** @import { Bodies, GameEvent } from "../core/messages.js" */
/** @import { Scene } from "../core/scene.js" */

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

  /** @param {Scene} scene @param {string[]} names @param {GameEvent[]} events */
  addKills(scene, names, events) {
    for (const { type, thing, kind, seat, blame } of events) {
      if (type !== "EVENT_TYPE_KILL") continue;
      const pilot = thing === scene.seats[seat]?.plane ? seat : NO_SEAT;
      const killers = blame.filter((each) => each !== pilot);
      const tags = killers.flatMap((each) => [" + ", seatTag(scene, names, each)]).slice(1);
      if (pilot === NO_SEAT) {
        if (killers.length) this.add(...tags, ` destroyed ${kind.replaceAll("-", " ")}`);
      } else if (killers.length) {
        this.add(...tags, " shot down ", seatTag(scene, names, pilot));
      } else {
        this.add(seatTag(scene, names, pilot), " went down");
      }
    }
  }

  /** @param {Scene | undefined} scene @param {Bodies["said"]} said */
  addChat(scene, { seat, name, text }) {
    const colour = scene && seat !== NO_SEAT ? liveryOfSeat(scene, seat)[0] : "#c3c8d6";
    this.add(tinted(name, colour), ": ", el("bdi", {}, text));
  }
}

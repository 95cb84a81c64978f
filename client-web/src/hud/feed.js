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
    this.scrollToEnd();
  }

  scrollToEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }

  clear() {
    this.element.replaceChildren();
  }

  /** @param {WorldView} world @param {string[]} names @param {GameEvent[]} events @param {string[]} sentences One for each event. */
  addKills(world, names, events, sentences) {
    events.forEach(({ type, thing, kind, seat, blame }, index) => {
      if (type !== "EVENT_TYPE_KILL") return;
      if (thing === world.seats[seat]?.plane) {
        this.add(colouredText("✕ ", liveryOfSeat(world, seat)[0]), sentences[index] ?? "");
      } else if (blame.length) {
        const tags = blame.flatMap((each) => [" + ", seatTag(world, names, each)]).slice(1);
        this.add(...tags, ` destroyed ${kind.replaceAll("-", " ")}`);
      }
    });
  }

  /** A spectator's line is marked in a way that no name can copy.
   * @param {WorldView | undefined} world @param {Bodies["said"]} said */
  addChat(world, { seat, name, text, spectatorsOnly }) {
    const colour = world && seat !== NO_SEAT ? liveryOfSeat(world, seat)[0] : "#c3c8d6";
    const mark =
      seat === NO_SEAT ? [el("span", "badge", spectatorsOnly ? "to spectators" : "spectator")] : [];
    this.add(...mark, colouredText(name, colour), ": ", el("bdi", {}, text));
  }
}

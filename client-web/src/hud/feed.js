// Short lines that come and go: kills in one feed, chat and notices in another.
import { el, colouredText } from "../core/dom.js";
import { NO_SEAT } from "../core/messages.js";
import { liveryOfSeat } from "../draw/palette.js";
/** @import { Bodies, GameEvent } from "../core/messages.js" */
/** @import { WorldView } from "../core/world_view.js" */

const NEUTRAL_COLOUR = "#c3c8d6";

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

  /** @param {WorldView} world @param {GameEvent[]} events @param {string[]} sentences One for each event. */
  addNews(world, events, sentences) {
    for (const index of world.news) {
      const { seat, blame } = events[index];
      const whose = seat === NO_SEAT ? blame[0] : seat;
      this.add(
        colouredText("▪ ", whose === undefined ? NEUTRAL_COLOUR : liveryOfSeat(world, whose)[0]),
        sentences[index],
      );
    }
  }

  /** A spectator's line is marked in a way that no name can copy.
   * @param {WorldView | undefined} world @param {Bodies["said"]} said */
  addChat(world, { seat, name, text, spectatorsOnly }) {
    const colour = world && seat !== NO_SEAT ? liveryOfSeat(world, seat)[0] : NEUTRAL_COLOUR;
    const mark =
      seat === NO_SEAT ? [el("span", "badge", spectatorsOnly ? "to spectators" : "spectator")] : [];
    this.add(...mark, colouredText(name, colour), ": ", el("bdi", {}, text));
  }
}

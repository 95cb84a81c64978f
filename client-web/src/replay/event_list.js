// The events that have just happened, in words, and the chain of causes of the one that is chosen.
import { button, el, setChildren } from "../core/dom.js";
/** @import { GameEvent } from "../core/messages.js" */
/** @import { Film } from "./film.js" */

const NOTABLE = new Set(
  ["KILL", "EXPLOSION", "DAMAGE", "SCORE", "WOUND", "CRASH", "LANDING", "BREACH", "OUT", "END"].map(
    (type) => `EVENT_TYPE_${type}`,
  ),
);
const MOST_LISTED = 40;
const LONGEST_CHAIN = 300;

export class EventList {
  /** @type {GameEvent[]} */ chain = [];
  /** @private */ recent = el("ol", { ariaLabel: "Events" });
  /** @private */ causes = el("section", { className: "causes", ariaLabel: "Causes", hidden: true });
  /** @private */ pointedAt = false;
  /** @private */ listedTick = -1;
  /** @private */ listedCount = -1;
  element = el(
    "aside",
    "sidebar",
    this.causes,
    el("h2", {}, "Events"),
    el("small", {}, "Click one to see what caused it."),
    this.recent,
  );

  /** @param {Film} film @param {(event: GameEvent) => void} visit Goes to an event's time and place. */
  constructor(film, visit) {
    this.film = film;
    this.visit = visit;
    this.recent.onpointerenter = () => (this.pointedAt = true);
    this.recent.onpointerleave = () => (this.pointedAt = false);
    /** @private */
    this.notable = film.frames.flatMap(({ tick }) => tick.events.filter(({ type }) => NOTABLE.has(type)));
  }

  /** Lists the latest before so many ticks were played. While it plays, the list holds still under the pointer.
   * @param {number} tick @param {boolean} playing */
  show(tick, playing) {
    if (tick === this.listedTick || (playing && this.pointedAt)) return;
    this.listedTick = tick;
    const count = this.notable.findLastIndex((event) => event.tick < tick) + 1;
    if (count === this.listedCount) return;
    this.listedCount = count;
    const events = this.notable.slice(Math.max(0, count - MOST_LISTED), count).reverse();
    setChildren(this.recent, ...events.map((event) => this.row(event, () => this.choose(event))));
  }

  /** @param {GameEvent} event */
  choose(event) {
    const { events, cut } = this.film.chainOf(event);
    this.chain = events.slice(-LONGEST_CHAIN);
    const close = () => {
      this.chain = [];
      this.causes.hidden = true;
    };
    this.causes.replaceChildren(
      el("div", "row", el("h2", {}, "Chain of causes"), button("Close", close)),
      el("small", {}, cut || events.length > LONGEST_CHAIN ? "It starts earlier than is shown." : ""),
      el("ol", {}, ...this.chain.map((each) => this.row(each, () => this.visit(each)))),
    );
    this.causes.hidden = false;
    this.element.scrollTop = 0;
    this.visit(event);
  }

  /** @private @param {GameEvent} event @param {() => void} onclick */
  row(event, onclick) {
    const id = el("small", {}, `${event.tick}:${event.index}`);
    return el(
      "li",
      event.type === "EVENT_TYPE_KILL" ? "kill" : "",
      el("button", { onclick }, id, this.film.sentenceOf(event)),
    );
  }
}

// The chosen event with its whole chain of causes: as a list, and as lines in the picture.
import { button, el, messageOf } from "../core/dom.js";
import { line } from "../draw/shapes.js";
import { eventRow, idText } from "./event_list.js";
import { ring } from "./overlays.js";
/** @import { Engine } from "../core/engine.js" */
/** @import { GameEvent } from "../core/messages.js" */
/** @import { RenderPass } from "../draw/screen.js" */
/** @import { EventId } from "./event_search.js" */

/** @typedef {{events: GameEvent[], sentences: string[], credits: string[], cut: boolean,
 * late: {name: string, ticks: number}[], lagTicks: number}} Trace */

/** Of a longer chain the latest are shown, and so many more for each press of a button. */
const PAGE_ROWS = 200;

export class Chain {
  /** @type {EventId | undefined} */ chosen;
  /** @private @type {((event: GameEvent) => void) | undefined} */ onTraced;
  /** By id. @private @type {Map<string, GameEvent>} */ shown = new Map();
  /** @private */ body = el("div", "scroller");
  element = el(
    "section",
    { className: "causes", ariaLabel: "Causes", hidden: true },
    el(
      "div",
      "row",
      el("h2", {}, "Chain of causes"),
      button("Close", () => this.close(), "quiet"),
    ),
    this.body,
  );

  /** @param {Engine} engine @param {(event: GameEvent) => void} visit Goes to an event's time and place. */
  constructor(engine, visit) {
    this.engine = engine;
    this.visit = visit;
  }

  /** @param {EventId} id @param {(event: GameEvent) => void} [onTraced] */
  open({ tick, index }, onTraced = () => {}) {
    this.close();
    this.chosen = { tick, index };
    this.onTraced = onTraced;
    this.element.hidden = false;
    this.body.replaceChildren(el("progress"));
    this.call("start_trace", this.chosen);
  }

  close() {
    this.chosen = this.onTraced = undefined;
    this.shown.clear();
    this.element.hidden = true;
  }

  /** @param {number} deadline */
  work(deadline) {
    const { onTraced } = this;
    /** @type {Trace | undefined} */
    const trace = onTraced && this.call("continue_trace", { deadline });
    if (!trace?.events) return;
    this.onTraced = undefined;
    this.list(trace, PAGE_ROWS);
    this.body.scrollTop = this.body.scrollHeight;
    onTraced?.(trace.events[trace.events.length - 1]);
  }

  /** Joins each event to its causes. @param {RenderPass} pass */
  draw(pass) {
    for (const [id, event] of this.shown) {
      for (const cause of event.causes.flatMap((each) => this.shown.get(idText(each)) ?? []))
        line(pass.ctx, [cause.x, cause.y, event.x, event.y], "rgb(255 255 255 / 0.8)", 0.5);
      ring(pass, event, this.chosen && id === idText(this.chosen) ? 10 : 2, "#ffffff");
    }
  }

  /** A link may name an event that there is not. @private @param {string} entry @param {object} args */
  call(entry, args) {
    try {
      return this.engine.call(entry, args);
    } catch (error) {
      this.chosen = this.onTraced = undefined;
      this.body.replaceChildren(el("p", { className: "problem", role: "alert" }, messageOf(error)));
      return undefined;
    }
  }

  /** @private @param {Trace} trace @param {number} most */
  list(trace, most) {
    const { sentences, credits, late, lagTicks, cut } = trace;
    const skipped = Math.max(0, trace.events.length - most);
    const events = trace.events.slice(skipped);
    this.shown = new Map(events.map((event) => [idText(event), event]));
    const rows = events.map((event, place) =>
      eventRow({ ...event, sentence: sentences[skipped + place] }, "", () => this.visit(event)),
    );
    const more = button(
      `${skipped.toLocaleString("en")} earlier causes`,
      () => this.list(trace, most + PAGE_ROWS),
      "quiet",
    );
    const notes = [
      ...credits,
      ...late.map(({ name, ticks }) => `${name} was late on ${ticks} of the last ${lagTicks} ticks`),
    ];
    this.body.replaceChildren(
      skipped ? more : el("small", {}, cut ? "It began before this recording does." : ""),
      el("ol", {}, ...rows),
      ...notes.slice(0, PAGE_ROWS).map((note) => el("p", {}, el("small", {}, note))),
    );
  }
}

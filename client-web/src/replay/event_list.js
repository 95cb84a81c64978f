// The events of the whole recording in words, with their filters. The list keeps to the playhead.
import { button, el, keyed, select, setChildren, setText } from "../core/dom.js";
import { clockText } from "../core/numbers.js";
/** @import { EventId, EventSearch } from "./event_search.js" */

const PAGE_ROWS = 40;
/** @type {[string, string][]} */
const TOPICS = [
  ["highlights", "Highlights"],
  ["kills", "Planes shot down"],
  ["deaths", "Planes lost"],
  ["all", "All events"],
];

/** @param {EventId} id */
export const idText = ({ tick, index }) => `${tick}:${index}`;

/** @param {EventId & {sentence: string}} event @param {string} className @param {() => void} onclick */
export function eventRow(event, className, onclick) {
  const time = el(
    "small",
    { title: `Event ${idText(event)}` },
    `${clockText(event.tick)}.${event.tick % 10}`,
  );
  return keyed(
    idText(event),
    el("li", className, el("button", { onclick }, time, el("span", {}, event.sentence))),
  );
}

/** Adds the options that it lacks. @param {HTMLSelectElement} choice @param {string[]} values */
function offer(choice, values) {
  const offered = new Set([...choice.options].map(({ value }) => value));
  choice.append(
    ...values.filter((value) => !offered.has(value)).map((value) => el("option", { value }, value)),
  );
}

export class EventList {
  pilot = select("Pilot", [["", "All pilots"]]);
  /** @private */ type = select("Type", TOPICS);
  /** @private */ words = el("input", {
    type: "search",
    ariaLabel: "Search",
    placeholder: "Search",
    spellcheck: false,
  });
  /** @private */ count = el("small", { role: "status", ariaLabel: "Found" });
  /** @private */ list = el("ol", { ariaLabel: "Events" });
  /** @private */ earlier = button("Earlier", () => this.turn(-1), "quiet");
  /** @private */ later = button("Later", () => this.turn(1), "quiet");
  /** @private */ scroller = el("div", "scroller", this.earlier, this.list, this.later);
  element = el(
    "div",
    "event-list",
    el("div", "filters", this.pilot, this.type, this.words, this.count),
    this.scroller,
  );
  /** @private */ pointedAt = false;
  /** The search's version that the count and the choices are of. @private */ counted = -1;
  /** What the rows were made for. @private */ listed = {
    tick: -1,
    version: -1,
    past: -1,
    from: 0,
    height: 0,
  };

  /** @param {EventSearch} search @param {(event: EventId) => void} choose */
  constructor(search, choose) {
    this.search = search;
    this.choose = choose;
    const filter = () =>
      search.start({ type: this.type.value, pilot: this.pilot.value, words: this.words.value });
    this.pilot.onchange = this.type.onchange = this.words.oninput = filter;
    this.scroller.onpointerenter = () => (this.pointedAt = true);
    this.scroller.onpointerleave = () => (this.pointedAt = false);
    filter();
  }

  /** Once a frame. While it plays, the list holds still under the pointer. @param {number} tick @param {boolean} playing */
  show(tick, playing) {
    const { search, listed } = this;
    const height = this.scroller.clientHeight;
    if (this.counted !== search.version) this.showState();
    const resized = listed.height !== height;
    const changed = resized || listed.version !== search.version;
    if ((!changed && tick === listed.tick) || (playing && this.pointedAt) || height === 0) return;
    const past = search.countBefore(tick);
    const moved = past !== listed.past;
    Object.assign(listed, { tick, version: search.version, past, height });
    if (!changed && !moved) return;
    const inSight = this.pointedAt && !resized && past >= listed.from && past <= listed.from + PAGE_ROWS;
    this.showRows(inSight ? listed.from : past - PAGE_ROWS / 2);
    const latest = this.list.children[Math.max(0, past - 1 - listed.from)];
    if (latest instanceof HTMLElement && !inSight)
      this.scroller.scrollTop = latest.offsetTop + latest.offsetHeight - height * 0.6;
  }

  /** @private */
  showState() {
    const { done, found, pilots, types, fullFrom } = this.search.state;
    this.counted = this.search.version;
    offer(this.pilot, pilots);
    offer(this.type, types);
    const count = `${found.toLocaleString("en")} ${found === 1 ? "event" : "events"}${done ? "" : "…"}`;
    setText(
      this.count,
      fullFrom === null ? count : `${count}; too many to list after ${clockText(fullFrom)}`,
    );
  }

  /** @private @param {number} pages */
  turn(pages) {
    this.showRows(this.listed.from + pages * PAGE_ROWS);
    this.scroller.scrollTop = pages < 0 ? this.scroller.scrollHeight : 0;
  }

  /** @private @param {number} first */
  showRows(first) {
    const { found } = this.search.state;
    const from = (this.listed.from = Math.max(0, Math.min(first, found - PAGE_ROWS)));
    const rows = this.search.rows(from, from + PAGE_ROWS);
    const classOf = (/** @type {boolean} */ loss, /** @type {number} */ place) =>
      `${loss ? "kill" : ""} ${from + place < this.listed.past ? "" : "coming"}`;
    setChildren(
      this.list,
      ...rows.map((row, place) => eventRow(row, classOf(row.loss, place), () => this.choose(row))),
    );
    this.earlier.hidden = from === 0;
    this.later.hidden = from + PAGE_ROWS >= found;
  }
}

// The strip above the timeline, with a mark for each event that the search has found.
import { contextOf, el, fitToDisplay } from "../core/dom.js";
/** @import { EventId, EventSearch } from "./event_search.js" */

/** How near a click must be to a mark, in CSS pixels. */
const REACH = 8;
/** By weight: any event, a kill, a lost plane. Each starts so far down the strip. */
const STYLES = [
  { colour: "#ffa531", top: 0.7 },
  { colour: "#f4efd3", top: 0.4 },
  { colour: "#ff5468", top: 0 },
];

export class Marks {
  canvas = el("canvas", { className: "marks", role: "img", ariaLabel: "Events on the timeline" });
  /** @private */ drawn = "";

  /** @param {EventSearch} search @param {(event: EventId) => void} choose */
  constructor(search, choose) {
    this.search = search;
    this.canvas.onpointermove = ({ offsetX }) => (this.canvas.title = this.eventAt(offsetX)?.sentence ?? "");
    this.canvas.onclick = ({ offsetX }) => {
      const event = this.eventAt(offsetX);
      if (event) choose(event);
    };
  }

  /** Once a frame. */
  draw() {
    const { canvas, search } = this;
    const wanted = [search.version, search.recording.end, canvas.clientWidth].join();
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    fitToDisplay(canvas);
    const ctx = contextOf(canvas);
    const unit = Math.max(1, Math.round(devicePixelRatio));
    ctx.clearRect(0, 0, canvas.width, canvas.height);
    search.marks(Math.floor(canvas.width / unit)).forEach((weight, column) => {
      if (!weight) return;
      const { colour, top } = STYLES[weight - 1];
      ctx.fillStyle = colour;
      ctx.fillRect(column * unit, top * canvas.height, unit, canvas.height);
    });
  }

  /** @private @param {number} x */
  eventAt(x) {
    const { start, end } = this.search.recording;
    const ticksAPixel = (end - start) / this.canvas.clientWidth;
    return this.search.near(start + Math.max(0, Math.round(x * ticksAPixel)), Math.ceil(REACH * ticksAPixel));
  }
}

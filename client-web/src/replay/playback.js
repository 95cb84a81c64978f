// The playhead and its controls: play, step, speed, and a timeline marked with kills and explosions.
import { button, el, fitToDisplay, isBrowserKey, contextOf, select, setText } from "../core/dom.js";
import { TICK_MILLISECONDS, clamp, clockText } from "../core/numbers.js";
/** @import { GameEvent } from "../core/messages.js" */
/** @import { Film } from "./film.js" */

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
/** How near a click must be to a mark, in CSS pixels. */
const MARK_REACH = 8;

/** @param {GameEvent} event */
const isKill = ({ type }) => type === "EVENT_TYPE_KILL";

export class Playback {
  playing = true;
  /** It starts again at the end. */
  loops = false;
  /** @type {(event: GameEvent) => void} */
  onChoose = () => {};
  speed = select(
    "Speed",
    SPEEDS.map((speed) => [String(speed), `${speed}×`]),
  );
  /** @private */ playButton = button("Pause", () => this.toggle(), "primary play");
  /** @private */ slider = el("input", { type: "range", ariaLabel: "Timeline" });
  /** @private */ marks = el("canvas", {
    className: "marks",
    role: "img",
    ariaLabel: "Kills and explosions",
  });
  /** @private */ time = el("output", { ariaLabel: "Time", ariaLive: "off" });
  /** @private */ advancedAt = Infinity;
  /** @private */ markedWidth = 0;
  /** Space presses a control only if Tab led to it. @private */ tabbed = false;

  /** @param {Film} film @param {AbortSignal} signal */
  constructor(film, signal) {
    this.film = film;
    /** The number of ticks played, with a fraction. */
    this.position = film.start;
    /** @private */
    this.marked = film.frames.flatMap(({ tick }) =>
      tick.events.filter((event) => isKill(event) || event.type === "EVENT_TYPE_EXPLOSION"),
    );
    this.speed.value = "1";
    Object.assign(this.slider, {
      min: film.start,
      max: film.end,
      oninput: () => this.stopAt(this.slider.valueAsNumber),
    });
    this.marks.onpointermove = ({ offsetX }) => {
      const event = this.markAt(offsetX);
      this.marks.title = event ? film.sentenceOf(event) : "";
    };
    this.marks.onclick = ({ offsetX }) => {
      const event = this.markAt(offsetX);
      if (event) this.onChoose(event);
    };
    const steps = [
      button("Step back", () => this.step(-1)),
      this.playButton,
      button("Step on", () => this.step(1)),
    ];
    this.row = el("div", "row", ...steps, this.speed, this.time);
    this.element = el("div", "playback", this.marks, this.slider, this.row);
    addEventListener("keydown", (event) => this.handleKey(event), { signal });
    addEventListener("pointerdown", () => (this.tabbed = false), { signal });
  }

  /** The world to show has so many ticks played. */
  get tick() {
    return Math.ceil(this.position);
  }

  /** And so much of the last of them has passed. */
  get part() {
    return this.position - this.tick + 1;
  }

  /** @param {number} position */
  stopAt(position) {
    this.playing = false;
    this.position = clamp(position, this.film.start, this.film.end);
  }

  /** Once a frame. @param {number} now */
  advance(now) {
    const { start, end } = this.film;
    const elapsed = clamp(now - this.advancedAt, 0, 250);
    this.advancedAt = now;
    if (this.playing) this.position += (elapsed / TICK_MILLISECONDS) * Number(this.speed.value);
    if (this.position > end && this.loops) this.position = start;
    if (this.position > end) this.stopAt(end);
    this.slider.value = String(this.tick);
    setText(this.playButton, this.playing ? "Pause" : "Play");
    setText(this.time, `${clockText(this.tick)} / ${clockText(end)}, tick ${this.tick}`);
    if (this.markedWidth !== this.marks.clientWidth) this.drawMarks();
  }

  /** @private */
  toggle() {
    this.playing = !this.playing;
    if (this.playing && this.position >= this.film.end) this.position = this.film.start;
  }

  /** @private @param {number} ticks */
  step(ticks) {
    this.stopAt(this.tick + ticks);
  }

  /** @private @param {KeyboardEvent} event */
  handleKey(event) {
    const { code, shiftKey, target } = event;
    const step = { ArrowLeft: -1, ArrowRight: 1, Comma: -1, Period: 1 }[code];
    const faster = { ArrowUp: 1, ArrowDown: -1 }[code];
    if (code === "Tab") this.tabbed = true;
    const pauses = code === "Space" && (!this.tabbed || target === document.body || target === this.slider);
    if (pauses && !this.tabbed && target instanceof HTMLElement) target.blur();
    else if (isBrowserKey(event)) return;
    if (step) this.step(step * (shiftKey ? 50 : 1));
    else if (faster)
      this.speed.selectedIndex = clamp(this.speed.selectedIndex + faster, 0, SPEEDS.length - 1);
    else if (pauses) this.toggle();
    else return;
    event.preventDefault();
  }

  /** From 0 to 1. @private @param {GameEvent} event */
  placeOf({ tick }) {
    return (tick + 1 - this.film.start) / this.film.frames.length;
  }

  /** The nearest, and a kill rather than the explosions around it. @private @param {number} x */
  markAt(x) {
    const distance = (/** @type {GameEvent} */ event) => Math.abs(this.placeOf(event) * this.markedWidth - x);
    const near = this.marked
      .filter((event) => distance(event) <= MARK_REACH)
      .sort((a, b) => distance(a) - distance(b));
    return near.find(isKill) ?? near.at(0);
  }

  /** @private */
  drawMarks() {
    this.markedWidth = this.marks.clientWidth;
    fitToDisplay(this.marks);
    const ctx = contextOf(this.marks);
    const { width, height } = this.marks;
    const unit = Math.round(devicePixelRatio);
    const column = (/** @type {GameEvent} */ event) => Math.round(this.placeOf(event) * (width - 2 * unit));
    ctx.fillStyle = "#ffa531";
    for (const event of this.marked) ctx.fillRect(column(event), height * 0.65, unit, height);
    for (const event of this.marked.filter(isKill)) {
      const plane = event.kind === "plane";
      ctx.fillStyle = plane ? "#ff5468" : "#f4efd3";
      ctx.fillRect(column(event), plane ? 0 : height * 0.35, 2 * unit, height);
    }
  }
}

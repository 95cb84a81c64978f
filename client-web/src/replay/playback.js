// The playhead and its controls: play, step, speed, and the timeline.
import { button, el, isBrowserKey, isTyping, select, setText } from "../core/dom.js";
import { TICK_MILLISECONDS, clamp, clockText } from "../core/numbers.js";
/** @import { Recording } from "./recording.js" */

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

export class Playback {
  playing = true;
  /** It starts again at the end. */
  loops = false;
  speed = select(
    "Speed",
    SPEEDS.map((speed) => [String(speed), `${speed}×`]),
  );
  /** @private */ playButton = button("Pause", () => this.toggle(), "primary play");
  /** @private */ slider = el("input", { type: "range", ariaLabel: "Timeline" });
  /** @private */ clock = el("span");
  /** @private */ count = el("span", "tick");
  /** @private */ time = el("output", { ariaLabel: "Time", ariaLive: "off" }, this.clock, this.count);
  /** @private */ advancedAt = Infinity;
  /** Space presses a control only if Tab led to it. @private */ tabbed = false;

  /** @param {Recording} recording @param {AbortSignal} signal */
  constructor(recording, signal) {
    this.recording = recording;
    /** The number of ticks played, with a fraction. */
    this.position = recording.start;
    this.speed.value = "1";
    Object.assign(this.slider, {
      min: recording.start,
      max: recording.end,
      oninput: () => this.stopAt(this.slider.valueAsNumber),
    });
    const steps = [
      Object.assign(
        button("‹", () => this.step(-1)),
        { ariaLabel: "Step back", title: "Step back (←)" },
      ),
      this.playButton,
      Object.assign(
        button("›", () => this.step(1)),
        { ariaLabel: "Step on", title: "Step on (→)" },
      ),
    ];
    this.row = el("div", "row", ...steps, this.speed, this.time);
    this.element = el("div", "playback", this.slider, this.row);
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
    this.position = clamp(position, this.recording.start, this.recording.end);
  }

  /** Once a frame. @param {number} now @param {boolean} [waiting] For the picture to catch up. */
  advance(now, waiting = false) {
    const { start, end } = this.recording;
    const elapsed = clamp(now - this.advancedAt, 0, 250);
    this.advancedAt = now;
    if (this.playing && !waiting) this.position += (elapsed / TICK_MILLISECONDS) * Number(this.speed.value);
    if (this.position > end && this.loops) this.position = start;
    if (this.position > end) this.stopAt(end);
    Object.assign(this.slider, { max: end, value: this.tick });
    setText(this.playButton, this.playing ? "Pause" : "Play");
    setText(this.clock, `${clockText(this.tick)} / ${clockText(end)}`);
    setText(this.count, `, tick ${this.tick}`);
  }

  /** @private */
  toggle() {
    this.playing = !this.playing;
    if (this.playing && this.position >= this.recording.end) this.position = this.recording.start;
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
    if (isTyping(event)) return;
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
}

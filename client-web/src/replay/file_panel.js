// What the file is, what verifying it has shown, and saving it or a clip of it.
import { button, el, field, form, messageOf, setText } from "../core/dom.js";
import { download } from "../core/download.js";
import { clockText } from "../core/numbers.js";
import { stemOf } from "./open.js";
/** @import { Playback } from "./playback.js" */
/** @import { Recording } from "./recording.js" */

/** A clip is at first the 30 seconds around the playhead. */
const HALF_A_CLIP = 150;

/** In a few words. A flaw is told apart from this. @param {Recording} recording */
export function conditionText({ verification: { done, ticks }, start, end, flaw }) {
  if (!done)
    return `Verifying… ${Math.floor((100 * Math.max(0, ticks - start)) / Math.max(1, end - start))}%`;
  return flaw ? `Verified up to ${clockText(end)}` : "Verified";
}

export class FilePanel {
  /** @private */ verdict = el("p", { ariaLabel: "Verification", role: "status" });
  /** @private */ from = el("input", { type: "number", required: true });
  /** @private */ to = el("input", { type: "number", required: true });
  /** @private */ length = el("small");
  /** @private */ problem = el("small", { ariaLive: "polite" });
  /** @private */ edited = false;

  /** @param {Recording} recording @param {Playback} playback */
  constructor(recording, playback) {
    this.recording = recording;
    this.playback = playback;
    const { name, bytes, facts } = recording;
    const end = (/** @type {string} */ label, /** @type {HTMLInputElement} */ input) => {
      input.oninput = () => (this.edited = true);
      const here = button("Here", () => {
        input.value = String(playback.tick);
        this.edited = true;
      });
      return el(
        "div",
        "row",
        field(`${label} tick`, input),
        Object.assign(here, { ariaLabel: `${label} here` }),
      );
    };
    this.element = el(
      "div",
      "scroller stack",
      el("h2", {}, el("bdi", {}, name)),
      el(
        "small",
        {},
        `${facts.setup.mission.name}, ${facts.rules} rules, ${Math.ceil(bytes.length / 1000).toLocaleString("en")} KB`,
      ),
      this.verdict,
      el(
        "div",
        "row",
        button("Download", () => download(`${stemOf(name)}.sortie`, bytes)),
      ),
      form(
        "stack",
        () => this.saveClip(),
        el("h2", {}, "Clip"),
        end("From", this.from),
        end("To", this.to),
        el("div", "row", el("button", {}, "Save clip"), this.length),
        this.problem,
      ),
    );
  }

  /** Once a frame. */
  show() {
    const { from, to, recording, playback } = this;
    const { start, end, facts, verification } = recording;
    if (!this.edited && ![from, to].some((input) => input === document.activeElement)) {
      from.value = String(Math.max(start, playback.tick - HALF_A_CLIP));
      to.value = String(Math.min(end, playback.tick + HALF_A_CLIP));
    }
    if (!this.element.offsetParent) return;
    Object.assign(from, { min: start, max: end });
    Object.assign(to, { min: from.valueAsNumber + 1, max: end });
    setText(this.length, `${clockText(from.valueAsNumber || 0)} to ${clockText(to.valueAsNumber || 0)}`);
    const sentences = [
      `${conditionText(recording)}: the hash after tick ${verification.ticks} is ${verification.hash}.`,
      verification.summary && `${verification.summary}.`,
      !facts.finished && !recording.flaw && "It is unfinished: its writer never closed it.",
      !facts.fromSetup && "It starts from a snapshot, which nothing vouches for.",
    ];
    setText(this.verdict, verification.done ? sentences.filter(Boolean).join(" ") : conditionText(recording));
  }

  /** @private */
  saveClip() {
    const [from, to] = [this.from.valueAsNumber, this.to.valueAsNumber];
    try {
      download(`${stemOf(this.recording.name)}-${from}-${to}.sortie`, this.recording.clip(from, to));
      setText(this.problem, "");
    } catch (error) {
      setText(this.problem, messageOf(error));
    }
  }
}

// Sopwith's solo game. It asks nothing of the server: the engine plays it, and the browser keeps its high scores.
import { button, el, field, figuresTable, form, messageOf, select, setText } from "../core/dom.js";
import { download } from "../core/download.js";
import { localStore } from "../core/preferences.js";
import { cardElement } from "./card.js";
import { PracticeScreen } from "./practice_screen.js";
/** @import { Engine } from "../core/engine.js" */

/**
 * What the engine's solo_standing gives.
 * @typedef {object} Standing
 * @property {number} level
 * @property {boolean} won
 * @property {number} bonus
 * @property {string} career
 * @property {boolean} qualifies
 * @property {{name: string, score: number, medals: number, ribbons: number, level: number, own: boolean}[]} table
 * @property {string} highScores
 */

const HIGH_SCORES = "high-scores";

export class SoloScreen {
  /** @private */
  mode = select("Game", [
    ["computer", "Against the computer"],
    ["single", "Single player"],
    ["novice", "Novice"],
  ]);
  /** @private */ map = el("input", { type: "file", accept: ".json,.sop" });
  /** @private */ problem = el("p", { className: "problem", role: "alert" });
  /** @private */ status = el("div", "panel solo-status");
  /** @private */ end = button("End the game", () => this.screen.showCard(this.lastCard()));
  /** @private */ file = { name: "", bytes: new Uint8Array() };

  /** @param {Engine} engine @param {AbortSignal} signal
   * @param {{player: string, mode: string, actions?: HTMLElement[]}} options */
  constructor(engine, signal, { player, mode, actions = [] }) {
    this.engine = engine;
    this.player = player;
    this.actions = actions;
    this.mode.value = mode;
    this.mode.selectedIndex = Math.max(0, this.mode.selectedIndex);
    this.start();
    this.mode.onchange = this.map.onchange = () => void this.choose();
    this.screen = new PracticeScreen(engine, signal, {
      title: "Solo",
      actions: [this.end, ...actions],
      choices: [
        el("div", "row", field("Game", this.mode), field("Or fly a .sop or .json map", this.map)),
        this.problem,
      ],
      onTick: () => this.showStatus(),
      onEnd: () => (this.standing().won ? this.levelCard() : this.lastCard()),
    });
    this.element = this.screen.element;
    this.element.classList.add("solo");
    this.screen.hud.scoreboard.element.after(this.status);
    this.showStatus();
  }

  /** @private */
  start(file = this.file) {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const started = Math.floor(Date.now() / 1000);
    const { player, mode } = this;
    this.engine.call("start_solo", { mode: mode.value, file: file.name, player, seed, started }, file.bytes);
    this.file = file;
  }

  /** A map that cannot be played leaves the game as it was. @private */
  async choose() {
    try {
      const chosen = this.map.files?.[0];
      this.start(chosen && { name: chosen.name, bytes: new Uint8Array(await chosen.arrayBuffer()) });
      setText(this.problem, "");
      this.brief();
    } catch (error) {
      this.map.value = "";
      setText(this.problem, messageOf(error));
    }
  }

  /** @private */
  brief() {
    this.screen.brief();
    this.showStatus();
  }

  /** With initials, the game goes into the table. @private @returns {Standing} */
  standing(initials = "") {
    return this.engine.call("solo_standing", { highScores: localStore.get(HIGH_SCORES) ?? "", initials });
  }

  /** @private */
  showStatus() {
    this.end.hidden = this.screen.game.world.tick === 0;
    setText(this.status, this.engine.call("solo_status").text);
  }

  /** @private */
  levelCard() {
    const { level, bonus, career } = this.standing();
    const next = button(
      "Next level",
      () => {
        this.engine.call("solo_next_level");
        this.screen.begin();
      },
      "primary",
    );
    queueMicrotask(() => next.focus());
    return cardElement(
      [el("h2", {}, `Level ${level} is won`), el("p", "summary", career)],
      [el("p", {}, `${bonus} for the planes that you have left.`)],
      el("footer", {}, next, this.end),
    );
  }

  /** @private @param {Standing} [standing] Once it is signed. @returns {HTMLElement} */
  lastCard(standing) {
    const { career, qualifies, table } = standing ?? this.standing();
    const rows = table.map(({ name, score, medals, ribbons, level, own }) => ({
      name: [name],
      figures: [score, medals, ribbons, level],
      own,
    }));
    const again = button("Play again", () => {
      this.start();
      this.brief();
    });
    return cardElement(
      [el("h2", {}, "Game over"), el("p", "summary", career)],
      [
        ...(qualifies && !standing ? [this.signatureForm()] : []),
        ...(rows.length
          ? [figuresTable("High scores", ["Pilot", "Score", "Medals", "Ribbons", "Level"], rows)]
          : []),
      ],
      el(
        "footer",
        {},
        again,
        button("Save recordings", () => this.save()),
        ...this.actions,
      ),
    );
  }

  /** @private */
  signatureForm() {
    const initials = el("input", { maxLength: 3, size: 3, required: true, pattern: "[A-Za-z0-9]+" });
    const sign = () => {
      const standing = this.standing(initials.value);
      localStore.set(HIGH_SCORES, standing.highScores);
      this.screen.showCard(this.lastCard(standing));
    };
    return form("row", sign, field("A high score! Your initials", initials), el("button", "primary", "Sign"));
  }

  /** One file for each level, from which `sortie scores` works the score out again. @private */
  save() {
    for (const level of this.engine.call("solo_recording", {}).levels)
      download(`solo-level-${level}.sortie`, this.engine.call("solo_recording", { level }).bytes);
  }
}

// The picture of a match with everything that is laid over it, alike for players, spectators and replays.
import { el, setText } from "../core/dom.js";
import { clockText } from "../core/numbers.js";
import { Screen } from "../draw/screen.js";
import { Feed } from "./feed.js";
import { Gauges } from "./gauges.js";
import { Minimap } from "./minimap.js";
import { Scoreboard } from "./scoreboard.js";
import { Sound } from "./sound.js";
/** @import { GameEvent } from "../core/messages.js" */
/** @import { Scene } from "../core/scene.js" */

export class Hud {
  screen = new Screen();
  kills = new Feed("Kills", 5);
  chat = new Feed("Chat", 8);
  /** @private */ gauges = new Gauges();
  /** @private */ clock = el("div", { className: "clock", role: "timer" });
  /** @private */ shown = "";

  /** @param {boolean} roams Whether the user steers the camera. @param {AbortSignal} signal */
  constructor(roams, signal) {
    if (roams) this.screen.allowPanning();
    this.sound = new Sound(signal);
    this.minimap = new Minimap(this.screen, roams);
    this.scoreboard = new Scoreboard(roams ? (seat) => (this.screen.seat = seat) : undefined);
    this.menu = el("nav", "menu", this.sound.button);
    this.talk = el("div", "talk", this.chat.element);
    this.element = el(
      "div",
      "stage",
      this.screen.canvas,
      el("div", "top-left", this.scoreboard.element),
      el("div", "top-middle", this.minimap.canvas, this.clock),
      el("div", "top-right", this.menu, this.kills.element),
      this.gauges.warning,
      this.talk,
      this.gauges.element,
    );
  }

  /** Reports a tick that has just been applied. @param {Scene} scene @param {string[]} names @param {GameEvent[]} events */
  announce(scene, names, events) {
    this.kills.addKills(scene, names, events);
    this.sound.hear(scene, events, this.screen);
  }

  /** @param {Scene} scene @param {number} part @param {Parameters<Screen["draw"]>[2] & {notes?: string[]}} extras */
  draw(scene, part, extras) {
    const { screen } = this;
    screen.draw(scene, part, extras);
    this.minimap.draw(scene);
    this.gauges.show(scene, screen.seat);
    const state = `${scene.tick} ${screen.seat} ${extras.names} ${extras.notes}`;
    if (state === this.shown) return;
    this.shown = state;
    this.scoreboard.show(scene, extras.names, screen.seat, extras.notes);
    const { timeLimit } = scene.mission.game;
    setText(this.clock, clockText(timeLimit ? timeLimit - scene.tick : scene.tick));
  }
}

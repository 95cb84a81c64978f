// The picture of a match with everything that is laid over it, alike for players, spectators and replays.
import { el } from "../core/dom.js";
import { Screen } from "../draw/screen.js";
import { Feed } from "./feed.js";
import { Gauges } from "./gauges.js";
import { Minimap } from "./minimap.js";
import { Progress } from "./progress.js";
import { Scoreboard } from "./scoreboard.js";
import { ScoreStrip } from "./score_strip.js";
import { Sound } from "./sound.js";
/** @import { Bodies, GameEvent } from "../core/messages.js" */
/** @import { WorldView } from "../core/world_view.js" */

export class Hud {
  screen = new Screen();
  kills = new Feed("Kills", 5);
  chat = new Feed("Chat", 60);
  /** @private */ gauges = new Gauges();
  /** @private */ progress = new Progress();
  /** @private */ strip = new ScoreStrip();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.screen.allowPanning();
    this.sound = new Sound(signal);
    this.minimap = new Minimap(this.screen);
    this.scoreboard = new Scoreboard((seat) => this.screen.follow(seat));
    this.menu = el("nav", "menu", this.sound.button);
    this.chatBox = el("div", "chat", this.chat.element);
    this.element = el(
      "div",
      "hud",
      this.screen.canvas,
      el("div", "top-left", this.scoreboard.element),
      el("div", "top-middle", this.minimap.canvas, this.strip.element, this.progress.element),
      el("div", "top-right", this.menu, this.kills.element),
      this.gauges.warning,
      this.chatBox,
      this.gauges.element,
    );
  }

  /** Reports a tick that has just been applied.
   * @param {WorldView} world @param {GameEvent[]} events @param {string[]} sentences */
  announce(world, events, sentences) {
    this.kills.addNews(world, events, sentences);
    this.sound.playTick(world, events, this.screen);
  }

  /** Once a frame. @param {WorldView} world @param {number} part @param {Parameters<Screen["draw"]>[2]} extras */
  draw(world, part, extras) {
    this.screen.draw(world, part, extras);
    this.minimap.draw(world);
    this.progress.show(world, this.screen.seat, extras.names);
    this.gauges.show(world, this.screen.seat);
    this.scoreboard.highlight(this.screen.seat);
  }

  /** Once a tick.
   * @param {WorldView} world @param {import("./scoreboard.js").Row[]} rows
   * @param {Bodies["scores"]["teams"]} [teamScores] @param {string} [goal] */
  showScores(world, rows, teamScores = [], goal = "") {
    this.scoreboard.show(world, rows);
    this.strip.show(world, teamScores, goal);
  }
}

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
/** @import { WorldView } from "../core/world_view.js" */

export class Hud {
  screen = new Screen();
  kills = new Feed("Kills", 5);
  chat = new Feed("Chat", 8);
  /** @private */ gauges = new Gauges();
  /** @private */ clock = el("div", { className: "clock", role: "timer" });
  /** @private */ shown = "";

  /** @param {boolean} freeCamera Whether the user steers the camera. @param {AbortSignal} signal */
  constructor(freeCamera, signal) {
    if (freeCamera) this.screen.allowPanning();
    this.sound = new Sound(signal);
    this.minimap = new Minimap(this.screen, freeCamera);
    this.scoreboard = new Scoreboard(freeCamera ? (seat) => (this.screen.seat = seat) : undefined);
    this.menu = el("nav", "menu", this.sound.button);
    this.chatBox = el("div", "chat", this.chat.element);
    this.element = el(
      "div",
      "hud",
      this.screen.canvas,
      el("div", "top-left", this.scoreboard.element),
      el("div", "top-middle", this.minimap.canvas, this.clock),
      el("div", "top-right", this.menu, this.kills.element),
      this.gauges.warning,
      this.chatBox,
      this.gauges.element,
    );
  }

  /** Reports a tick that has just been applied. @param {WorldView} world @param {string[]} names @param {GameEvent[]} events */
  announce(world, names, events) {
    this.kills.addKills(world, names, events);
    this.sound.playTick(world, events, this.screen);
  }

  /** @param {WorldView} world @param {number} part @param {Parameters<Screen["draw"]>[2] & {notes?: string[]}} extras */
  draw(world, part, extras) {
    const { screen } = this;
    screen.draw(world, part, extras);
    this.minimap.draw(world);
    this.gauges.show(world, screen.seat);
    const state = `${world.tick} ${screen.seat} ${extras.names} ${extras.notes}`;
    if (state === this.shown) return;
    this.shown = state;
    this.scoreboard.show(world, extras.names, screen.seat, extras.notes);
    const { timeLimit } = world.mission.game;
    setText(this.clock, clockText(timeLimit ? timeLimit - world.tick : world.tick));
  }
}

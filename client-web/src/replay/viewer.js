// Watching and studying a recording.
import { el, everyFrame } from "../core/dom.js";
import { line } from "../draw/shapes.js";
import { Hud } from "../hud/hud.js";
import { nameOf } from "../hud/scoreboard.js";
import { EventList } from "./event_list.js";
import { Overlays, ring } from "./overlays.js";
import { Playback } from "./playback.js";
/** @import { RenderPass } from "../draw/screen.js" */
/** @import { Film } from "./film.js" */

/** After a longer leap, what was skipped is not announced. */
const MOST_ANNOUNCED_TICKS = 10;

export class Viewer {
  /** @private */ overlays = new Overlays();

  /** @param {Film} film @param {AbortSignal} signal @param {HTMLElement[]} [actions] For the menu. */
  constructor(film, signal, actions = []) {
    this.film = film;
    /** @private */ this.announced = -Infinity;
    const hud = (this.hud = new Hud(signal));
    const playback = (this.playback = new Playback(film, signal));
    this.eventList = new EventList(film, (event) => {
      playback.stopAt(event.tick + 1);
      hud.screen.lookAt(event);
    });
    playback.onChoose = (event) => this.eventList.choose(event);
    playback.row.append(this.overlays.element);
    if (film.flaw) playback.element.append(el("p", { className: "problem", role: "alert" }, film.flaw));
    hud.screen.seat = 0;
    hud.menu.append(...actions);
    this.element = el("main", "viewer", hud.element, this.eventList.element, playback.element);
    everyFrame(signal, (now) => this.draw(now));
  }

  /** @private @param {number} now */
  draw(now) {
    const { film, playback } = this;
    playback.advance(now);
    const { tick, part } = playback;
    if (tick !== this.announced) this.announce(tick);
    this.eventList.show(tick, playback.playing);
    const overlay = (/** @type {RenderPass} */ pass) => {
      this.overlays.draw(pass, film);
      this.drawChain(pass);
    };
    this.hud.draw(film.worldAt(tick), part, { names: film.namesAt(tick), overlay });
  }

  /** @private @param {number} tick */
  announce(tick) {
    const { film, hud } = this;
    const passed = tick - this.announced;
    const flowing = passed > 0 && passed <= MOST_ANNOUNCED_TICKS;
    if (!flowing) for (const feed of [hud.kills, hud.chat]) feed.clear();
    for (const frame of flowing ? film.frames.slice(this.announced - film.start, tick - film.start) : []) {
      const world = film.worldAt(frame.tick.tick + 1);
      hud.announce(world, frame.tick.events, frame.sentences);
      for (const said of frame.chat) hud.chat.addChat(world, said);
    }
    this.announced = tick;
    const [world, names] = [film.worldAt(tick), film.namesAt(tick)];
    const rows = world.seats.map((seat) => ({ ...seat, name: nameOf(names, seat.seat), note: "" }));
    hud.showScores(
      world,
      rows.sort((a, b) => b.score - a.score),
    );
  }

  /** Joins each event of the chosen chain to its causes. @private @param {RenderPass} pass */
  drawChain(pass) {
    const { chain } = this.eventList;
    for (const event of chain) {
      for (const { tick, index } of event.causes) {
        const cause = this.film.frameOf(tick)?.tick.events[index];
        if (cause) line(pass.ctx, [cause.x, cause.y, event.x, event.y], "rgb(255 255 255 / 0.8)", 0.5);
      }
      ring(pass, event, event === chain.at(-1) ? 10 : 2, "#ffffff");
    }
  }
}

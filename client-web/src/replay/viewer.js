// Watching and studying a recording.
import { el, everyFrame } from "../core/dom.js";
import { line } from "../draw/shapes.js";
import { Hud } from "../hud/hud.js";
import { Journal } from "./journal.js";
import { Overlays, ring } from "./overlays.js";
import { Transport } from "./transport.js";
/** @import { Shot } from "../draw/screen.js" */
/** @import { Film } from "./film.js" */

/** After a longer leap, what was skipped is not announced. */
const MOST_ANNOUNCED_TICKS = 10;

export class Viewer {
  /** @private */ overlays = new Overlays();

  /** @param {Film} film @param {AbortSignal} signal @param {HTMLElement[]} [actions] For the menu. */
  constructor(film, signal, actions = []) {
    this.film = film;
    /** @private */ this.announced = film.start;
    const hud = (this.hud = new Hud(true, signal));
    const transport = (this.transport = new Transport(film, signal));
    this.journal = new Journal(film, (event) => {
      transport.stopAt(event.tick + 1);
      hud.screen.lookAt(event);
    });
    transport.onChoose = (event) => this.journal.choose(event);
    transport.row.append(this.overlays.element);
    if (film.flaw) transport.element.append(el("p", { className: "problem", role: "alert" }, film.flaw));
    hud.screen.seat = 0;
    hud.menu.append(...actions);
    this.element = el("main", "viewer", hud.element, this.journal.element, transport.element);
    everyFrame(signal, (now) => this.draw(now));
  }

  /** @private @param {number} now */
  draw(now) {
    const { film, transport } = this;
    transport.advance(now);
    const { tick, part } = transport;
    if (tick !== this.announced) this.announce(tick);
    const overlay = (/** @type {Shot} */ shot) => {
      this.overlays.draw(shot, film);
      this.drawChain(shot);
    };
    this.hud.draw(film.sceneAt(tick), part, { names: film.namesAt(tick), overlay });
  }

  /** @private @param {number} tick */
  announce(tick) {
    const { film, hud } = this;
    const passed = tick - this.announced;
    const flowing = passed > 0 && passed <= MOST_ANNOUNCED_TICKS;
    if (!flowing) for (const feed of [hud.kills, hud.chat]) feed.clear();
    for (const frame of flowing ? film.frames.slice(this.announced - film.start, tick - film.start) : []) {
      const scene = film.sceneAt(frame.tick.tick + 1);
      hud.announce(scene, film.namesAt(scene.tick), frame.tick.events);
      for (const said of frame.chat) hud.chat.addChat(scene, said);
    }
    this.announced = tick;
    this.journal.show(tick);
  }

  /** Joins each event of the chosen chain to its causes. @private @param {Shot} shot */
  drawChain(shot) {
    const { chain } = this.journal;
    for (const event of chain) {
      for (const { tick, index } of event.causes) {
        const cause = this.film.frameOf(tick)?.tick.events[index];
        if (cause) line(shot.pen, [cause.x, cause.y, event.x, event.y], "rgb(255 255 255 / 0.8)", 0.5);
      }
      ring(shot, event, event === chain.at(-1) ? 10 : 2, "#ffffff");
    }
  }
}

// Flies the game that an engine has been given by start_local_game. It waits while a card is up, and while its tab
// is hidden.
import { button, el, everyFrame, isBrowserKey } from "../core/dom.js";
import { download } from "../core/download.js";
import { Motion } from "../core/motion.js";
import { TICK_MILLISECONDS } from "../core/numbers.js";
import { WorldView } from "../core/world_view.js";
import { Hud } from "../hud/hud.js";
import { withEmblem } from "../hud/scoreboard.js";
import { cardElement } from "./card.js";
import { controlsList, readGamepads, readKeyboard, touchControls } from "./devices.js";
import { Hints } from "./hints.js";
import { Keys } from "./keys.js";
import { playersTable } from "./result_card.js";
/** @import { Engine } from "../core/engine.js" */
/** @import { Bodies } from "../core/messages.js" */

/** @typedef {{scores: Bodies["scores"], names: string[], over: boolean}} Standing */

/**
 * @typedef {object} PracticeOptions
 * @property {string} [title] Of its first card, and of the file that it saves.
 * @property {number} [tickRate]
 * @property {HTMLElement[]} [actions] More for each card.
 * @property {HTMLElement[]} [choices] For the card that a game opens with.
 * @property {() => void} [restart] Gives the engine a new game.
 * @property {(world: WorldView) => void} [onTick]
 * @property {() => HTMLElement | undefined} [onEnd] May give a card in place of the usual one.
 */

/** A frame that comes later than this slows the game, rather than play ticks that nobody sees. */
const LONGEST_FRAME_MILLISECONDS = 500;

export class PracticeScreen {
  /** @private */ hints = new Hints();
  /** @private */ motion = new Motion();
  /** @private @type {HTMLElement | undefined} */ card;
  /** How much of the next tick has passed. @private */ fraction = 0;
  /** @private */ drawnAt = performance.now();

  /** @param {Engine} engine @param {AbortSignal} signal @param {PracticeOptions} [options] */
  constructor(engine, signal, options = {}) {
    this.engine = engine;
    this.options = options;
    this.period = options.tickRate ? 1000 / options.tickRate : TICK_MILLISECONDS;
    this.hud = new Hud(signal);
    this.keys = new Keys(
      () => !this.card,
      (change) => engine.call("game_keys", change),
    );
    this.element = this.hud.element;
    this.element.classList.add("flying", "practice");
    this.element.append(this.hints.element, touchControls(this.keys));
    this.hud.menu.append(button("Menu", () => this.toggleMenu(), "open-menu"));
    readKeyboard(this.keys, signal);
    readGamepads(this.keys, signal);
    addEventListener("keydown", (event) => this.handleKey(event), { signal });
    document.addEventListener("visibilitychange", () => this.card || this.toggleMenu(), { signal });
    this.game = this.load();
    this.showMenu(options.title ?? "Practice", "Fly");
    everyFrame(signal, (now) => this.draw(now));
  }

  /** Flies the game that the engine has now, which is a new one. */
  begin() {
    this.game = this.load();
    this.showCard(undefined);
  }

  /** The same, after the card that every game opens with. */
  brief() {
    this.game = this.load();
    this.showMenu(this.options.title ?? "Practice", "Fly");
  }

  /** The game waits until it is undefined. @param {HTMLElement | undefined} card */
  showCard(card) {
    this.card?.remove();
    this.card = card;
    this.keys.releaseAll();
    this.element.classList.toggle("with-card", Boolean(card));
    if (card) this.hud.chatBox.before(card);
  }

  /** Saves the game so far. */
  save() {
    const name = (this.options.title ?? "practice").toLowerCase().replaceAll(" ", "-");
    const when = new Date().toISOString().slice(0, 19).replace(/\D/g, "");
    download(`${name}-${when}.sortie`, this.engine.call("game_recording").bytes);
  }

  /** @private @returns {{world: WorldView, seat: number, goal: string, standing: Standing}} */
  load() {
    const { keyframe, seat, teams, goal, ...standing } = this.engine.call("game_keyframe");
    const world = Object.assign(new WorldView(keyframe), { teams });
    Object.assign(this.hud.screen, { seat, locked: true });
    this.hud.kills.clear();
    this.motion.reset();
    this.keys.setHoming(false);
    this.fraction = 0;
    const game = { world, seat, goal, standing };
    this.showScores(game);
    return game;
  }

  /** @private @param {KeyboardEvent} event */
  handleKey(event) {
    if (isBrowserKey(event)) return;
    if (event.code === "KeyM") this.hud.sound.toggle();
    if (event.code === "Escape") this.toggleMenu();
  }

  /** @private */
  toggleMenu() {
    if (this.game.standing.over) return;
    if (this.card) this.showCard(undefined);
    else this.showMenu("Paused", "Resume");
  }

  /** @private @param {string} title @param {string} label */
  showMenu(title, label) {
    const fly = button(label, () => this.showCard(undefined), "primary");
    const heading = [el("h2", {}, title), el("p", "summary", this.game.goal)];
    const { mission, tick } = this.game.world;
    const choices = tick === 0 ? (this.options.choices ?? []) : [];
    const body = [el("p", "briefing", mission.briefing), ...choices, controlsList()];
    this.showCard(cardElement(heading, body, el("footer", {}, fly, ...this.actions())));
    // The first is shown before it is in the document.
    queueMicrotask(() => fly.focus());
  }

  /** @private */
  resultCard() {
    const { world, seat, standing } = this.game;
    const { players, summary } = standing.scores;
    const isOwn = (/** @type {{seat: number}} */ player) => player.seat === seat;
    const title = players.find(isOwn)?.winner ? "Victory" : "The game is over";
    const heading = [el("h2", {}, title), el("p", "summary", summary)];
    return cardElement(
      heading,
      [playersTable(players, world.teams, isOwn)],
      el("footer", {}, ...this.actions()),
    );
  }

  /** @private */
  actions() {
    const { restart, actions = [] } = this.options;
    if (this.game.world.tick === 0) return actions;
    const again = () => {
      restart?.();
      this.begin();
    };
    return [
      ...(restart ? [button("Start again", again)] : []),
      button("Save recording", () => this.save()),
      ...actions,
    ];
  }

  /** @private */
  step() {
    const { game, hud, keys } = this;
    const { world, seat } = game;
    const { tick, ...standing } = this.engine.call("game_step");
    game.standing = standing;
    world.apply(tick);
    if (world.seats[seat].parked) keys.setHoming(false);
    hud.screen.locked = world.planeOf(seat)?.status !== "out";
    hud.announce(world, tick.events, tick.sentences);
    this.hints.update(world, seat, keys.homing);
    this.showScores(game);
    this.options.onTick?.(world);
    if (standing.over) this.showCard(this.options.onEnd?.() ?? this.resultCard());
  }

  /** @private @param {PracticeScreen["game"]} game */
  showScores({ world, goal, standing: { scores } }) {
    const rows = scores.players.map((player) => ({
      ...player,
      score: Number(player.score),
      note: player.bot ? "bot" : "",
    }));
    this.hud.showScores(world, rows, scores.teams, goal);
  }

  /** @private @param {number} now */
  draw(now) {
    const elapsed = Math.min(now - this.drawnAt, LONGEST_FRAME_MILLISECONDS);
    this.drawnAt = now;
    // At the end its explosions play out.
    if (!this.card || this.game.standing.over) this.fraction += elapsed / this.period;
    for (; this.fraction >= 1 && !this.card; this.fraction--) this.step();
    const { world, standing } = this.game;
    const motion = this.engine.call("game_motion", {
      fraction: standing.over ? 0 : Math.min(this.fraction, 1),
    });
    this.motion.show(world, motion, now, this.period);
    const names = standing.names.map((name, seat) => withEmblem(world, seat, name));
    this.hud.draw(world, this.fraction, { names });
  }
}

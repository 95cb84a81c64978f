// Playing or watching a match that is on now.
import { button, el, everyFrame, isBrowserKey } from "../core/dom.js";
import { tabStore } from "../core/preferences.js";
import { Hud } from "../hud/hud.js";
import { lobbyCard, resultCard, invitationField, menu, noteOn } from "./cards.js";
import { chatButton } from "./chat.js";
import { Hints } from "./hints.js";
import { readGamepads, readKeyboard, touchControls } from "./devices.js";
import { InputScheduler } from "./input_scheduler.js";
import { Keys } from "./keys.js";
import { go } from "./links.js";
import { playerName } from "./player.js";
import { Session } from "./session.js";
/** @import { Bodies } from "../core/messages.js" */
/** @import { ConnectionError } from "./connection.js" */

/** Holds the name of a match that this tab has made in order to fly at once. */
export const QUICK_START = "quick-start";

export class MatchScreen {
  /** @private */ keys = new Keys();
  /** @private */ card = el("section", { className: "card panel", hidden: true });
  /** @private */ hints = new Hints();
  /** @private */ menuShown = false;
  /** @private @type {InputScheduler | undefined} */ inputs;

  /** @param {string} match @param {boolean} plays @param {AbortSignal} signal @param {(error: ConnectionError) => void} onError */
  constructor(match, plays, signal, onError) {
    const hud = (this.hud = new Hud(!plays, signal));
    this.invite = invitationField(match);
    /** @type {Session} */
    this.session = new Session(
      { match, plays, name: playerName() },
      {
        change: () => this.showCard(),
        keyframe: () => this.onKeyframe(),
        tick: (tick) => this.onTick(tick),
        said: (said) => hud.chat.addChat(this.session.world, said),
        notice: ({ text }) => hud.chat.add(text),
        end: (error) => (this.session.finish ? this.showCard() : onError(error)),
      },
    );
    signal.addEventListener("abort", () => this.session.leave());
    this.element = hud.element;
    this.element.append(this.hints.element, this.card);
    hud.menu.append(
      chatButton(hud.chatBox, (text) => this.session.send({ say: { text } }), signal),
      button("Menu", () => this.toggleMenu()),
    );
    if (plays) this.takeControls(signal);
    addEventListener("keydown", (event) => this.handleKey(event), { signal });
    everyFrame(signal, (now) => this.draw(now));
  }

  /** @private @param {AbortSignal} signal */
  takeControls(signal) {
    this.inputs = new InputScheduler(this.session, this.keys, signal);
    readKeyboard(this.keys, () => this.session.running, signal);
    readGamepads(this.keys, signal);
    this.element.classList.add("flying");
    this.element.append(touchControls(this.keys));
  }

  /** @private @param {KeyboardEvent} event */
  handleKey(event) {
    if (isBrowserKey(event)) return;
    const { screen, sound } = this.hud;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.code];
    const seats = this.session.roster.places.length;
    if (event.code === "KeyM") sound.toggle();
    if (event.code === "Escape") this.toggleMenu();
    if (step && !this.inputs) screen.seat = (Math.max(screen.seat, 0) + step + seats) % seats;
  }

  /** @private */
  onKeyframe() {
    const { session } = this;
    this.hud.screen.seat = session.who.plays ? session.seat : Math.max(this.hud.screen.seat, 0);
    this.inputs?.restart();
    if (!session.who.plays || tabStore.get(QUICK_START) !== session.who.match) return;
    tabStore.set(QUICK_START, "");
    session.send({ ready: { ready: true } });
  }

  /** @private @param {Bodies["tick"]} tick */
  onTick({ tick, events }) {
    const { world, seat, roster } = this.session;
    if (!world) return;
    if (world.seats[seat]?.parked) this.keys.homing = false;
    this.inputs?.onTick(tick);
    this.hud.announce(
      world,
      roster.places.map(({ name }) => name),
      events,
    );
    this.hints.update(world, seat, this.keys.homing);
  }

  /** @private */
  toggleMenu() {
    this.menuShown = !this.menuShown;
    this.showCard();
  }

  /** @private */
  cardContents() {
    const { session } = this;
    const { world, finish, roster } = session;
    if (finish) return resultCard(session, finish);
    if (!session.connected || !world) return [el("h2", {}, "Connecting…"), button("Lobby", () => go({}))];
    if (this.menuShown) return menu(session, this.invite, () => this.toggleMenu());
    if (roster.paused) return [el("h2", {}, "Paused"), el("p", {}, "An admin has stopped the clock.")];
    return roster.phase === "PHASE_LOBBY" ? lobbyCard(session, world, this.invite) : [];
  }

  /** @private */
  showCard() {
    const contents = this.cardContents();
    const focused = this.card.contains(document.activeElement)
      ? document.activeElement?.textContent
      : undefined;
    this.card.replaceChildren(...contents);
    this.card.hidden = contents.length === 0;
    this.hints.element.hidden = !this.card.hidden;
    const buttons = [...this.card.querySelectorAll("button")];
    // After the finish, a finger that is still on the gun must not ask for a rematch.
    const first = this.session.finish ? undefined : buttons.find(({ className }) => className === "primary");
    if (!(document.activeElement instanceof HTMLInputElement))
      (buttons.find((each) => each.textContent === focused) ?? first)?.focus();
    this.inputs?.sendDue();
  }

  /** @private @param {number} now */
  draw(now) {
    const { world, roster } = this.session;
    if (!world) return;
    const [names, notes] = [roster.places.map(({ name }) => name), roster.places.map(noteOn)];
    this.hud.draw(world, this.session.partAt(now), { names, notes, pitch: this.keys.pitch });
  }
}

// Playing or watching a match that is on now.
import { button, el, everyFrame, isSpokenFor } from "../core/dom.js";
import { ofThisTab } from "../core/preferences.js";
import { Hud } from "../hud/hud.js";
import { briefing, debriefing, invitationField, menu, noteOn } from "./cards.js";
import { chatButton } from "./chat.js";
import { Coach } from "./coach.js";
import { readGamepads, readKeyboard, touchControls } from "./devices.js";
import { Helm } from "./helm.js";
import { Keys } from "./keys.js";
import { go } from "./links.js";
import { pilotName } from "./pilot.js";
import { Session } from "./session.js";
/** @import { Bodies } from "../core/messages.js" */
/** @import { Refusal } from "./line.js" */

/** Holds the name of a match that this tab has made in order to fly at once. */
export const EAGER = "eager";

export class Cockpit {
  /** @private */ keys = new Keys();
  /** @private */ card = el("section", { className: "card panel", hidden: true });
  /** @private */ coach = new Coach();
  /** @private */ menuShown = false;
  /** @private @type {Helm | undefined} */ helm;

  /** @param {string} match @param {boolean} plays @param {AbortSignal} signal @param {(refusal: Refusal) => void} refused */
  constructor(match, plays, signal, refused) {
    const hud = (this.hud = new Hud(!plays, signal));
    this.invite = invitationField(match);
    /** @type {Session} */
    this.session = new Session(
      { match, plays, name: pilotName() },
      {
        change: () => this.showCard(),
        keyframe: () => this.begin(),
        tick: (tick) => this.hear(tick),
        said: (said) => hud.chat.addChat(this.session.scene, said),
        notice: ({ text }) => hud.chat.add(text),
        end: (refusal) => (this.session.finish ? this.showCard() : refused(refusal)),
      },
    );
    signal.addEventListener("abort", () => this.session.leave());
    this.element = hud.element;
    this.element.append(this.coach.element, this.card);
    hud.menu.append(
      chatButton(hud.talk, (text) => this.session.send({ say: { text } }), signal),
      button("Menu", () => this.toggleMenu()),
    );
    if (plays) this.takeControls(signal);
    addEventListener("keydown", (event) => this.obey(event), { signal });
    everyFrame(signal, (now) => this.draw(now));
  }

  /** @private @param {AbortSignal} signal */
  takeControls(signal) {
    this.helm = new Helm(this.session, this.keys, signal);
    readKeyboard(this.keys, () => this.session.running, signal);
    readGamepads(this.keys, signal);
    this.element.classList.add("flying");
    this.element.append(touchControls(this.keys));
  }

  /** @private @param {KeyboardEvent} event */
  obey(event) {
    if (isSpokenFor(event)) return;
    const { screen, sound } = this.hud;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.code];
    const seats = this.session.roster.places.length;
    if (event.code === "KeyM") sound.toggle();
    if (event.code === "Escape") this.toggleMenu();
    if (step && !this.helm) screen.seat = (Math.max(screen.seat, 0) + step + seats) % seats;
  }

  /** @private */
  begin() {
    const { session } = this;
    this.hud.screen.seat = session.who.plays ? session.seat : Math.max(this.hud.screen.seat, 0);
    this.helm?.restart();
    if (!session.who.plays || ofThisTab.get(EAGER) !== session.who.match) return;
    ofThisTab.set(EAGER, "");
    session.send({ ready: { ready: true } });
  }

  /** @private @param {Bodies["tick"]} tick */
  hear({ tick, events }) {
    const { scene, seat, roster } = this.session;
    if (!scene) return;
    if (scene.seats[seat]?.parked) this.keys.homing = false;
    this.helm?.sawTick(tick);
    this.hud.announce(
      scene,
      roster.places.map(({ name }) => name),
      events,
    );
    this.coach.advise(scene, seat, this.keys.homing);
  }

  /** @private */
  toggleMenu() {
    this.menuShown = !this.menuShown;
    this.showCard();
  }

  /** @private */
  cardContents() {
    const { session } = this;
    const { scene, finish, roster } = session;
    if (finish) return debriefing(session, finish);
    if (!session.connected || !scene) return [el("h2", {}, "Connecting…"), button("Lobby", () => go({}))];
    if (this.menuShown) return menu(session, this.invite, () => this.toggleMenu());
    if (roster.paused) return [el("h2", {}, "Paused"), el("p", {}, "An admin has stopped the clock.")];
    return roster.phase === "PHASE_LOBBY" ? briefing(session, scene, this.invite) : [];
  }

  /** @private */
  showCard() {
    const contents = this.cardContents();
    const focused = this.card.contains(document.activeElement)
      ? document.activeElement?.textContent
      : undefined;
    this.card.replaceChildren(...contents);
    this.card.hidden = contents.length === 0;
    this.coach.element.hidden = !this.card.hidden;
    const buttons = [...this.card.querySelectorAll("button")];
    // After the finish, a finger that is still on the gun must not ask for a rematch.
    const first = this.session.finish ? undefined : buttons.find(({ className }) => className === "primary");
    if (!(document.activeElement instanceof HTMLInputElement))
      (buttons.find((each) => each.textContent === focused) ?? first)?.focus();
    this.helm?.sendDue();
  }

  /** @private @param {number} now */
  draw(now) {
    const { scene, roster } = this.session;
    if (!scene) return;
    const [names, notes] = [roster.places.map(({ name }) => name), roster.places.map(noteOn)];
    this.hud.draw(scene, this.session.partAt(now), { names, notes, pitch: this.keys.pitch });
  }
}

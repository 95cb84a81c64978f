// Playing or watching a match that is on now.
import { button, el, everyFrame, isSpokenFor, setText } from "../core/dom.js";
import { ofThisTab } from "../core/preferences.js";
import { Hud } from "../hud/hud.js";
import { addBotButton, briefing, debriefing, invitationField, legend, noteOn } from "./briefing.js";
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
  /** @private */ hint = el("div", "hint");
  /** @private */ helpShown = false;
  /** @private */ hasFlown = false;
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
    this.element.append(this.hint, this.card);
    hud.menu.append(
      this.chatButton(signal),
      button("Menu", () => this.toggleHelp()),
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

  /** @private @param {AbortSignal} signal */
  chatButton(signal) {
    const input = el("input", {
      ariaLabel: "Say",
      placeholder: "Say something",
      maxLength: 256,
      hidden: true,
    });
    const show = (/** @type {boolean} */ open) => {
      input.hidden = !open;
      this.hud.talk.classList.toggle("open", open);
      if (open) input.focus();
    };
    input.onblur = () => show(false);
    input.onkeydown = ({ key, isComposing }) => {
      if (isComposing || (key !== "Enter" && key !== "Escape")) return;
      if (key === "Enter") this.session.send({ say: { text: input.value } });
      input.value = "";
      input.blur();
    };
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      if (event.code !== "KeyT" || isSpokenFor(event)) return;
      event.preventDefault();
      show(true);
    };
    addEventListener("keydown", onKey, { signal });
    this.hud.talk.append(input);
    return button("Chat", () => show(true));
  }

  /** @private @param {KeyboardEvent} event */
  obey(event) {
    if (isSpokenFor(event)) return;
    const { screen, sound } = this.hud;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.code];
    const seats = this.session.roster.places.length;
    if (event.code === "KeyM") sound.toggle();
    if (event.code === "Escape") this.toggleHelp();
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
    const parked = scene.seats[seat]?.parked;
    if (parked) this.keys.homing = false;
    this.hasFlown ||= !parked;
    this.helm?.sawTick(tick);
    this.hud.announce(
      scene,
      roster.places.map(({ name }) => name),
      events,
    );
    const touch = matchMedia("(pointer: coarse)").matches;
    const takeOff = touch
      ? "Hold Faster to roll, then tap Pull up"
      : "Hold → to roll, then tap ↑ to lift off. Esc lists the keys";
    setText(this.hint, this.keys.homing ? "The autopilot is flying you home" : this.hasFlown ? "" : takeOff);
  }

  /** @private */
  toggleHelp() {
    this.helpShown = !this.helpShown;
    this.showCard();
  }

  /** @private */
  cardContents() {
    const { session } = this;
    const { scene, finish, roster, who } = session;
    if (finish) return debriefing(session, finish);
    if (!session.connected || !scene) return [el("h2", {}, "Connecting…"), button("Lobby", () => go({}))];
    if (!this.helpShown) return roster.phase === "PHASE_LOBBY" ? briefing(session, scene, this.invite) : [];
    const extra = who.plays ? addBotButton(session) : button("Take a seat", () => go({ play: who.match }));
    return [
      el("h2", {}, roster.match),
      who.plays
        ? legend()
        : el("p", {}, "← and → follow another plane. Drag the picture, or click the map, to look around."),
      this.invite,
      el(
        "div",
        "row",
        button("Back", () => this.toggleHelp(), "primary"),
        extra,
        button("Leave", () => go({})),
      ),
    ];
  }

  /** @private */
  showCard() {
    const contents = this.cardContents();
    const focused = this.card.contains(document.activeElement)
      ? document.activeElement?.textContent
      : undefined;
    this.card.replaceChildren(...contents);
    this.card.hidden = contents.length === 0;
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

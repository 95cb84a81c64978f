// Playing or watching a match that is on now: the picture, the controls, and whichever card belongs over them.
import { button, el, everyFrame, isBrowserKey, setText } from "../core/dom.js";
import { NO_SEAT } from "../core/messages.js";
import { tabStore } from "../core/preferences.js";
import { Hud } from "../hud/hud.js";
import { withEmblem } from "../hud/scoreboard.js";
import { messageCard } from "./card.js";
import { ChatInput } from "./chat.js";
import { readGamepads, readKeyboard, touchControls } from "./devices.js";
import { Hints } from "./hints.js";
import { Keys } from "./keys.js";
import { go } from "./links.js";
import { MatchCard } from "./match_card.js";
import { ResultCard } from "./result_card.js";
import { Session } from "./session.js";
import { SettingsCard } from "./settings_card.js";
/** @import { Bodies } from "../core/messages.js" */
/** @import { Card } from "./card.js" */
/** @import { ConnectionError } from "./connection.js" */

/** Holds the name of a match that this tab has made in order to fly at once. */
export const QUICK_START = "quick-start";
/** Fewer are not worth a note on the scoreboard. */
const MANY_LATE_TICKS = 20;

/** @param {Bodies["roster"]["places"][number] | undefined} place */
function noteOn(place) {
  if (!place) return "left";
  if (place.occupant === "OCCUPANT_PLAYER")
    return place.lateTicks >= MANY_LATE_TICKS ? `${place.lateTicks} late` : "";
  return { OCCUPANT_BOT: "bot", OCCUPANT_AWAY: "away", OCCUPANT_NOBODY: "" }[place.occupant] ?? "";
}

export class MatchScreen {
  /** @private */ hints = new Hints();
  /** @private */ banner = el("div", { className: "banner", role: "status" });
  /** @private */ menuOpen = false;
  /** The one that is shown. @private @type {Card | undefined} */ card;
  /** The settings, or the question before leaving. @private @type {Card | undefined} */ dialog;
  /** @private @type {ResultCard | undefined} */ resultCard;
  /** @private @type {Card} */
  connectingCard = {
    element: messageCard(
      "Connecting…",
      "A seat is kept for whoever had one.",
      button("Home", () => go({})),
    ),
  };

  /**
   * @param {string} match
   * @param {boolean} plays
   * @param {{onError: (error: ConnectionError) => void, rejoin: () => void, setRole: (plays: boolean) => void}} page
   * @param {AbortSignal} signal
   */
  constructor(match, plays, page, signal) {
    const hud = (this.hud = new Hud(signal));
    this.page = page;
    /** @type {Session} */
    this.session = new Session(match, plays, {
      change: () => this.update(),
      keyframe: () => this.onKeyframe(),
      tick: (tick) => this.onTick(tick),
      scores: () => this.showScores(),
      said: (said) => hud.chat.addChat(this.session.world, said),
      notice: ({ text }) => hud.chat.add(el("small", {}, text)),
      desync: (report) => {
        console.warn(report);
        hud.chat.add(el("small", {}, "This page fell out of step with the server, and has been put right."));
      },
      orderDone: ({ text, refused }) => refused && hud.chat.add(el("span", "problem", text)),
    });
    this.keys = new Keys(
      () => this.session.flying,
      (change) => this.session.holdKeys(change),
    );
    this.chat = new ChatInput((say) => this.session.send({ say }), signal);
    this.matchCard = new MatchCard(this.session, {
      close: () => this.showMenu(false),
      openSettings: () => this.showDialog(new SettingsCard(this.session, () => this.showDialog(undefined))),
      takeSeat: () => go({ play: match }),
    });
    this.element = hud.element;
    this.element.append(this.hints.element, touchControls(this.keys), this.banner);
    hud.chatBox.append(this.chat.element);
    hud.menu.append(
      this.chat.button,
      button("Menu", () => this.showMenu(!this.menuOpen), "open-menu"),
    );
    readKeyboard(this.keys, signal);
    readGamepads(this.keys, signal);
    addEventListener("keydown", (event) => this.handleKey(event), { signal });
    addEventListener("beforeunload", (event) => this.inRound && event.preventDefault(), { signal });
    signal.addEventListener("abort", () => {
      this.session.leave();
      this.dialog?.cancel?.();
    });
    everyFrame(signal, (now) => this.draw(now));
    this.update();
  }

  /** Whether leaving now would cost the player its round. */
  get inRound() {
    const { connected, seated, roster } = this.session;
    return connected && seated && roster.phase === "PHASE_RUNNING";
  }

  /** @param {() => void} leave */
  confirmLeaving(leave) {
    const cancel = () => this.showDialog(undefined);
    const text = "You give up your seat, and cannot win this round.";
    this.dialog?.cancel?.();
    this.showDialog({
      element: messageCard(
        "Leave the match?",
        text,
        button("Stay", cancel, "primary"),
        button("Leave", leave),
      ),
      cancel,
    });
  }

  /** @private @param {KeyboardEvent} event */
  handleKey(event) {
    if (isBrowserKey(event)) return;
    const { screen, sound } = this.hud;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.code];
    const seats = this.session.roster.places.length;
    if (event.code === "KeyM") sound.toggle();
    if (event.code === "Escape" && this.card) this.card.cancel?.();
    else if (event.code === "Escape") this.showMenu(true);
    if (step && seats) screen.follow((Math.max(screen.seat, 0) + step + seats) % seats);
  }

  /** @private */
  onKeyframe() {
    const { session, hud } = this;
    hud.screen.seat =
      session.seated || !session.world?.seats[hud.screen.seat] ? Math.max(session.seat, 0) : hud.screen.seat;
    hud.screen.locked = session.seated;
    hud.kills.clear();
    this.keys.setHoming(false);
    if (!session.seated || tabStore.get(QUICK_START) !== session.match) return;
    tabStore.set(QUICK_START, "");
    session.send({ ready: { ready: true } });
  }

  /** @private @param {Bodies["tick"]} tick */
  onTick({ events, sentences }) {
    const { world, seat, seated } = this.session;
    if (!world) return;
    if (world.seats[seat]?.parked) this.keys.setHoming(false);
    // A player who is out of planes may watch the others.
    this.hud.screen.locked = seated && world.planeOf(seat)?.status !== "out";
    this.hud.announce(world, events, sentences);
    this.hints.update(world, seat, this.keys.homing);
    this.showScores();
  }

  /** @private */
  showScores() {
    const { world, roster, scores } = this.session;
    if (!world) return;
    const rows = scores.players
      .filter(({ seat, ticks }) => seat !== NO_SEAT || ticks > 0)
      .map((player) => ({
        ...player,
        score: Number(player.score),
        note: noteOn(roster.places[player.seat]),
      }));
    this.hud.showScores(world, rows, scores.teams, roster.goal);
  }

  /** @private @param {boolean} open */
  showMenu(open) {
    this.menuOpen = open;
    this.update();
  }

  /** @private @param {Card | undefined} dialog */
  showDialog(dialog) {
    this.dialog = dialog;
    this.update();
  }

  /** @private @returns {Card | undefined} */
  chooseCard() {
    const { session } = this;
    const { result, roster } = session;
    if (this.dialog) return this.dialog;
    if (result && this.resultCard?.result !== result) {
      const dismiss = () => {
        session.result = undefined;
        this.showMenu(false);
      };
      this.resultCard = new ResultCard(session, result, { dismiss, rejoin: this.page.rejoin });
    }
    if (result) return this.resultCard;
    if (!session.connected || !session.world) return this.connectingCard;
    // The lobby is the menu too, and it closes when the round starts.
    this.menuOpen &&= roster.phase === "PHASE_RUNNING";
    return this.menuOpen || roster.paused || roster.phase !== "PHASE_RUNNING" ? this.matchCard : undefined;
  }

  /** @private */
  update() {
    const { session } = this;
    if (session.error && !session.result) return this.page.onError(session.error);
    const card = this.chooseCard();
    card?.update?.();
    if (card !== this.card) this.showCard(card);
    this.element.classList.toggle("flying", session.seated);
    this.chat.setSpectating(!session.seated);
    if (session.connected) this.page.setRole(session.plays);
    if (!session.flying) this.keys.releaseAll();
    this.showScores();
  }

  /** @private @param {Card | undefined} card */
  showCard(card) {
    this.card?.element.remove();
    this.card = card;
    this.element.classList.toggle("with-card", Boolean(card));
    if (card) this.hud.chatBox.before(card.element);
    this.hud.chat.scrollToEnd();
    const { activeElement } = document;
    if (activeElement instanceof HTMLInputElement) {
      // An empty line of chat must not take the keys of a round that has just begun.
      if (!card && activeElement.value === "") activeElement.blur();
    } else if (card !== this.resultCard) {
      // Not on a result, where a finger that is still on the gun would ask for a rematch.
      /** @type {HTMLElement | null | undefined} */ (card?.element.querySelector("footer .primary"))?.focus();
    }
  }

  /** @private @param {number} now */
  bannerAt(now) {
    const { session } = this;
    if (session.isStalledAt(now)) return "The server is not answering…";
    if (!session.connected) return session.result && !session.error ? "Connecting…" : "";
    if (session.startsAt < Infinity && !session.roster.paused)
      return `Starting in ${Math.max(0, Math.ceil((session.startsAt - now) / 1000))} s`;
    return session.me?.waiting && !this.card ? "You get a seat in the next round" : "";
  }

  /** @private @param {number} now */
  draw(now) {
    const { world, roster } = this.session;
    setText(this.banner, this.bannerAt(now));
    if (!world) return;
    const names = roster.places.map(({ name }, seat) => withEmblem(world, seat, name));
    this.session.animate(now);
    this.hud.draw(world, this.session.partAt(now), { names });
  }
}

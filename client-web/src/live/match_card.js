// The card that shows a match's settings and people. It is the lobby before a round, and the menu during one.
import { button, el, field, form, setChildren, setText } from "../core/dom.js";
import { clockText } from "../core/numbers.js";
import { cardElement } from "./card.js";
import { controlsList } from "./devices.js";
import { invitationField } from "./invitation.js";
import { go } from "./links.js";
import { MemberList } from "./member_list.js";
import { nameInput } from "./player.js";
/** @import { Session } from "./session.js" */

export class MatchCard {
  /** @private */ title = el("h2");
  /** @private */ settings = el("small");
  /** @private */ goal = el("p");
  /** @private */ playlist = el("ol", { className: "playlist", ariaLabel: "Playlist" });
  /** @private */ hostTools = el("div", {
    className: "row tools",
    role: "group",
    ariaLabel: "Host's controls",
  });
  /** @private */ name = nameInput();
  /** @private */ legend = controlsList({ label: "Chat", hint: "T" });
  /** @private */
  looking = el(
    "small",
    {},
    "← and → follow another plane. Drag the picture, or click the map, to look around.",
  );
  /** @private */ actions = el("footer");
  /** @private */ ready = button("Ready", () => this.toggleReady(), "primary");

  /** @param {Session} session @param {{close: () => void, openSettings: () => void, takeSeat: () => void}} screen */
  constructor(session, screen) {
    this.session = session;
    this.screen = screen;
    this.cancel = screen.close;
    /** @private */ this.members = new MemberList(session);
    const rename = form(
      "row",
      () => session.rename(this.name.value),
      field("Your name", this.name),
      el("button", {}, "Rename"),
    );
    const details = el("div", "details", invitationField(session.match), rename);
    const body = [
      this.goal,
      this.members.element,
      this.playlist,
      this.hostTools,
      details,
      this.legend,
      this.looking,
    ];
    this.element = cardElement([this.title, this.settings], body, this.actions);
  }

  update() {
    const { roster, seated, isHost, world } = this.session;
    const { mission, mode, rules, timeLimit, round, playlist, closed } = roster;
    setText(this.title, roster.paused ? "Paused" : roster.match);
    const settings = [
      `Round ${round + 1}`,
      mission,
      mode,
      `${rules} rules`,
      timeLimit && clockText(timeLimit),
      roster.fill && "bots fly the free seats",
      closed && "locked",
    ];
    setText(this.settings, settings.filter(Boolean).join(" · "));
    setChildren(
      this.goal,
      el("b", {}, roster.goal),
      world?.mission.briefing
        ? el("p", "briefing", world.mission.briefing)
        : el("small", "description", world?.mission.description ?? ""),
    );
    const rounds = playlist.map((text, index) =>
      el("li", { ariaCurrent: String(index === round % playlist.length) }, text),
    );
    setChildren(this.playlist, ...rounds);
    this.members.update();
    setChildren(this.hostTools, ...(isHost ? this.hostButtons() : []), ...this.addBotButton());
    this.legend.hidden = !seated;
    this.looking.hidden = seated;
    this.updateActions();
  }

  /** @private */
  get isReady() {
    return this.session.roster.places[this.session.seat]?.ready ?? false;
  }

  /** @private */
  toggleReady() {
    const over = this.session.roster.phase === "PHASE_ENDED";
    this.session.send(over ? { rematch: {} } : { ready: { ready: !this.isReady } });
  }

  /** @private */
  updateActions() {
    const { roster, seated, isHost, me } = this.session;
    const running = roster.phase === "PHASE_RUNNING";
    const actions = [];
    setText(this.ready, this.isReady && roster.phase === "PHASE_LOBBY" ? "Not ready" : "Ready");
    if (!running && seated) actions.push(this.ready);
    if (roster.phase === "PHASE_LOBBY" && isHost) actions.push(this.order("Start now", "START"));
    if (roster.paused && isHost) actions.push(this.order("Resume", "RESUME", "primary"));
    if (running && !roster.paused) actions.push(button("Back", this.screen.close, "primary"));
    if (running && !seated && !me?.waiting) actions.push(button("Take a seat", this.screen.takeSeat));
    setChildren(
      this.actions,
      ...actions,
      button("Leave", () => go({})),
      el("small", {}, this.status()),
    );
  }

  /** @private */
  status() {
    const { roster, seated, isHost, me } = this.session;
    if (roster.paused) return isHost ? "" : "The host or an admin has stopped the clock.";
    if (me?.waiting) return "You get a seat in the next round.";
    if (roster.phase === "PHASE_RUNNING") return "";
    if (!seated) return "Waiting for the pilots.";
    return this.isReady && roster.phase === "PHASE_LOBBY" ? "Waiting for the others." : "";
  }

  /** @private */
  hostButtons() {
    const { phase, paused, closed, teams } = this.session.roster;
    const running = phase === "PHASE_RUNNING";
    return [
      button("Settings", this.screen.openSettings),
      ...(phase === "PHASE_LOBBY" && teams.length ? [this.order("Shuffle teams", "SHUFFLE")] : []),
      closed ? this.order("Unlock", "UNLOCK") : this.order("Lock", "LOCK"),
      ...(running && !paused ? [this.order("Pause", "PAUSE")] : []),
      ...(running ? [this.order("End round", "END_ROUND")] : []),
    ];
  }

  /** @private */
  addBotButton() {
    const { roster, seated } = this.session;
    const room =
      seated && !roster.fill && roster.places.some(({ occupant }) => occupant === "OCCUPANT_NOBODY");
    return room ? [button("Add bot", () => this.session.send({ addBot: {} }))] : [];
  }

  /** @private @param {string} label @param {string} kind @param {string} [className] */
  order(label, kind, className) {
    return button(label, () => this.session.order(kind), className);
  }
}

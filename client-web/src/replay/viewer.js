// Watching and studying a recording.
import { button, el, everyFrame, isBrowserKey, messageOf, setText } from "../core/dom.js";
import { NO_SEAT } from "../core/messages.js";
import { Hud } from "../hud/hud.js";
import { followInAddress, fragmentAt } from "./address.js";
import { Chain } from "./chain.js";
import { EventList } from "./event_list.js";
import { EventSearch } from "./event_search.js";
import { FilePanel, conditionText } from "./file_panel.js";
import { KeyTable } from "./key_table.js";
import { Marks } from "./marks.js";
import { Overlays } from "./overlays.js";
import { Playback } from "./playback.js";
import { Tabs } from "./tabs.js";
import { TakeOverForm } from "./take_over.js";
/** @import { Frame, GameEvent } from "../core/messages.js" */
/** @import { RenderPass } from "../draw/screen.js" */
/** @import { Place } from "./address.js" */
/** @import { EventId } from "./event_search.js" */
/** @import { Moment, Recording } from "./recording.js" */
/** @import { TakeOver } from "./take_over.js" */

/**
 * @typedef {object} Surroundings
 * @property {HTMLElement[]} actions For the menu.
 * @property {(fragment: string) => Promise<URL>} linkTo
 * @property {(choice: TakeOver) => void} takeOver
 */

/** Of each frame, the engine has so long for the picture, a chain, the search and verifying, in that order. */
const WORK_MILLISECONDS = 8;
const NOTICE_MILLISECONDS = 4000;
/** An index after every event of a tick. */
const LAST_INDEX = 2 ** 30;

export class Viewer {
  /** @private */ overlays = new Overlays();
  /** @private */ keys = new KeyTable();
  /** @private */ condition = el("small", "condition");
  /** @private */ flaw = el("p", { className: "problem", role: "alert" });
  /** @private */ notice = el("div", { className: "banner", role: "status" });
  /** @private */ noticeEnds = 0;
  /** @private */ caughtUp = false;
  /** What the scores and feeds are of. @private @type {Partial<Moment>} */ scored = {};
  /** An older link names no event, but only the tick of a death. @private @type {number | undefined} */ linkedTick;

  /** @param {Recording} recording @param {Place} place @param {Surroundings} surroundings @param {AbortSignal} signal */
  constructor(recording, place, { actions, linkTo, takeOver }, signal) {
    this.recording = recording;
    const hud = (this.hud = new Hud(signal));
    const playback = (this.playback = new Playback(recording, signal));
    const search = (this.search = new EventSearch(recording));
    this.chain = new Chain(recording.engine, (event) => this.visit(event));
    this.eventList = new EventList(search, (event) => this.choose(event));
    this.marks = new Marks(search, (event) => this.choose(event));
    this.file = new FilePanel(recording, playback);
    this.takeOver = new TakeOverForm(takeOver);
    this.tabs = new Tabs({
      Events: el("div", "events", this.chain.element, this.eventList.element),
      Keys: this.keys.element,
      Overlays: this.overlays.element,
      File: this.file.element,
      "Take over": this.takeOver.element,
    });
    const jumps = [
      button("Next kill", () => this.jump("kills", false)),
      button("Next death", () => this.jump("deaths", false)),
      button("Copy link", () => void this.copy(linkTo(fragmentAt(this.place)))),
    ];
    playback.row.append(this.condition, el("div", "row jumps", ...jumps));
    playback.element.prepend(this.flaw, this.marks.canvas);
    hud.menu.append(...actions);
    hud.element.append(this.notice);
    this.element = el("main", "viewer", hud.element, this.tabs.element, playback.element);

    this.goTo(place);
    followInAddress(() => this.place, signal);
    addEventListener("keydown", (event) => this.handleKey(event), { signal });
    const broken = new AbortController();
    everyFrame(AbortSignal.any([signal, broken.signal]), (now) => {
      try {
        this.draw(now);
      } catch (error) {
        // A stranger's file may need more memory than the browser gives.
        broken.abort();
        setText(this.flaw, `${recording.name} cannot be played further: ${messageOf(error)}.`);
        throw error;
      }
    });
  }

  /** @returns {Place} */
  get place() {
    return { tick: this.playback.tick, seat: this.hud.screen.seat, event: this.chain.chosen };
  }

  /** @private @param {Place} place */
  goTo({ tick, seat, event, from }) {
    const { screen } = this.hud;
    const hasSeat = seat !== undefined && seat >= 0 && seat < this.recording.moment.world.seats.length;
    screen.seat = hasSeat ? seat : 0;
    if (event) {
      this.chain.open(event, (traced) => hasSeat || this.lookAt(traced));
      this.playback.stopAt(tick ?? event.tick + 1);
    } else if (tick !== undefined) {
      this.playback.stopAt(tick);
    } else if (from) {
      this.playback.stopAt((this.linkedTick = from) + 1);
    }
  }

  /** @private @param {number} now */
  draw(now) {
    const { recording, playback, hud } = this;
    playback.advance(now, !this.caughtUp);
    const deadline = now + WORK_MILLISECONDS;
    this.caughtUp = recording.reach(playback.tick, deadline, (frame) => this.announce(frame));
    if (this.caughtUp && this.linkedTick) this.chooseLinkedDeath();
    this.chain.work(deadline);
    this.search.work(deadline);
    recording.verify(deadline);

    const { moment } = recording;
    this.showScores(moment);
    this.eventList.show(moment.world.tick, playback.playing);
    this.keys.show(moment, hud.screen.seat);
    this.file.show();
    this.takeOver.show(moment, hud.screen.seat);
    this.marks.draw();
    setText(this.condition, conditionText(recording));
    setText(
      this.flaw,
      recording.flaw && `Only the intact part is shown. ${recording.name}: ${recording.flaw}.`,
    );
    if (now > this.noticeEnds) setText(this.notice, "");
    hud.element.ariaBusy = String(!this.caughtUp);
    const overlay = (/** @type {RenderPass} */ pass) => {
      this.overlays.draw(pass, recording);
      this.chain.draw(pass);
    };
    hud.draw(moment.world, this.caughtUp ? playback.part : 1, { names: moment.names, overlay });
  }

  /** @private @param {Frame} frame */
  announce({ tick, sentences, chat }) {
    const { world } = this.recording.moment;
    this.hud.announce(world, tick.events, sentences);
    for (const said of chat.slice(-this.hud.chat.lines)) this.hud.chat.addChat(world, said);
  }

  /** @private @param {Moment} moment */
  showScores({ world, names, teamScores, recent }) {
    const { hud, scored } = this;
    if (recent === scored.recent) return;
    // After a seek there is a new world, and what was said before is out of its time.
    if (world !== scored.world) for (const feed of [hud.kills, hud.chat]) feed.clear();
    this.scored = { world, recent };
    const rows = world.seats.map((seat) => ({ ...seat, name: names[seat.seat], note: "" }));
    rows.sort((a, b) => b.score - a.score);
    hud.showScores(world, rows, teamScores, this.recording.facts.goal);
  }

  /** @private @param {EventId} event */
  choose(event) {
    this.tabs.show("Events");
    this.playback.stopAt(event.tick + 1);
    this.chain.open(event, (traced) => this.lookAt(traced));
  }

  /** @private */
  chooseLinkedDeath() {
    const { world, recent } = this.recording.moment;
    const death = recent
      .flatMap(({ tick }) => (tick.tick === this.linkedTick ? tick.events : []))
      .find(({ type, thing, seat }) => type === "EVENT_TYPE_KILL" && thing === world.seats[seat]?.plane);
    this.linkedTick = undefined;
    if (death) this.choose(death);
    else this.playback.playing = true;
  }

  /** @private @param {GameEvent} event */
  visit(event) {
    this.playback.stopAt(event.tick + 1);
    this.lookAt(event);
  }

  /** Follows the plane that it is about, or else looks at its place. @private @param {GameEvent} event */
  lookAt(event) {
    const { screen } = this.hud;
    screen.lookAt(event);
    const isPlane = this.recording.moment.world.kinds.get(event.kind)?.category === "CATEGORY_PLANE";
    if (isPlane && event.seat !== NO_SEAT) screen.follow(event.seat);
  }

  /** Of the pilot that the list is filtered by, or else of anyone.
   * @private @param {"kills" | "deaths"} type @param {boolean} backwards */
  jump(type, backwards) {
    const pilot = this.eventList.pilot.value;
    const { chosen } = this.chain;
    const shown = Math.max(0, this.playback.tick - 1);
    const from =
      chosen?.tick === shown ? chosen : { tick: shown, index: this.playback.tick ? LAST_INDEX : -1 };
    const event = this.search.next({ type, pilot }, from, backwards);
    if (event) return this.choose(event);
    const whose = pilot && ` ${type === "kills" ? "by" : "of"} ${pilot}`;
    this.say(
      `No ${backwards ? "earlier" : "more"} ${type}${whose}${this.recording.verification.done ? "" : " so far"}`,
    );
  }

  /** @private @param {KeyboardEvent} event */
  handleKey(event) {
    const type = /** @type {const} */ ({ KeyK: "kills", KeyD: "deaths" })[event.code];
    if (type && !isBrowserKey(event)) this.jump(type, event.shiftKey);
  }

  /** @private @param {Promise<URL>} link */
  async copy(link) {
    const { href } = await link;
    try {
      await navigator.clipboard.writeText(href);
      this.say("Link copied");
    } catch {
      // There is no clipboard on plain HTTP.
      prompt("Copy this link", href);
    }
  }

  /** @private @param {string} text */
  say(text) {
    setText(this.notice, text);
    this.noticeEnds = performance.now() + NOTICE_MILLISECONDS;
  }
}

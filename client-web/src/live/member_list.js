// Who is in a match: its seats by team, and its spectators, with what this user may ask or order for each.
import { button, el, keyed, setChildren } from "../core/dom.js";
import { NO_SEAT } from "../core/messages.js";
import { colourOfTeam } from "../draw/palette.js";
import { teamTag } from "../hud/score_strip.js";
/** @import { Bodies, Member, Team } from "../core/messages.js" */
/** @import { Session } from "./session.js" */

/** @typedef {Bodies["roster"]["places"][number] & {seat: number}} Place */

/** @param {Place} place */
const isOpen = ({ occupant }) => occupant === "OCCUPANT_NOBODY" || occupant === "OCCUPANT_BOT";

/** @param {Record<string, boolean | undefined>} words Each is shown if it is true. */
const badges = (words) =>
  Object.keys(words).flatMap((word) => (words[word] ? [el("span", `badge ${word}`, word)] : []));

export class MemberList {
  element = el("div", "members");
  /** The id of the member whose orders the host has opened. @private */ managed = "";

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @private */
  get inLobby() {
    return this.session.roster.phase === "PHASE_LOBBY";
  }

  update() {
    const { roster, seated } = this.session;
    const places = roster.places.map((place, seat) => ({ ...place, seat }));
    const groups = roster.teams.length
      ? roster.teams.map((team) =>
          this.team(
            team,
            places.filter((place) => place.team === team.team),
          ),
        )
      : [
          group(
            "Pilots",
            ["Pilots"],
            [],
            places.map((place) => this.seatRow(place)),
            "wide",
          ),
        ];
    const spectators = roster.members.filter(({ seat }) => seat === NO_SEAT);
    const watch = this.inLobby && seated ? [this.seatButton("Watch", { watch: true })] : [];
    if (spectators.length || watch.length) {
      const rows = spectators.map((member) =>
        this.row(member.id, member.name, member, { waiting: member.waiting }, []),
      );
      groups.push(group("Spectators", ["Spectators"], watch, rows, "wide"));
    }
    setChildren(this.element, ...groups);
  }

  /** @private @param {Team} team @param {Place[]} places */
  team(team, places) {
    const mine = places.some(({ seat }) => seat === this.session.seat);
    const canJoin = this.inLobby && !mine && places.some(isOpen);
    const join = canJoin ? [this.seatButton(`Join ${team.name}`, { team: team.team })] : [];
    const element = group(
      team.name,
      [teamTag(team)],
      join,
      places.map((place) => this.seatRow(place)),
    );
    element.style.borderTopColor = colourOfTeam(team);
    return element;
  }

  /** @private @param {Place} place */
  seatRow(place) {
    const { roster, seat: own, seated } = this.session;
    const { seat, occupant, name, ready, wantsSeat } = place;
    const member = roster.members.find((each) => each.seat === seat);
    const actions = [];
    if (this.inLobby && isOpen(place)) {
      actions.push(this.seatButton("Sit here", { seat }, "quiet"));
    } else if (this.inLobby && seated && seat !== own) {
      if (wantsSeat === own) actions.push(this.seatButton("Accept swap", { seat }, "primary"));
      else if (roster.places[own]?.wantsSeat === seat) actions.push(el("small", {}, "asked"));
      else actions.push(this.seatButton("Swap", { seat }, "quiet"));
    }
    const marks = { bot: occupant === "OCCUPANT_BOT", ready: ready && this.inLobby && Boolean(member) };
    return this.row(seat, occupant === "OCCUPANT_NOBODY" ? "" : name, member, marks, actions);
  }

  /**
   * @private @param {string | number} key @param {string} name Empty for a free seat.
   * @param {Member | undefined} member @param {Record<string, boolean>} marks @param {HTMLElement[]} actions
   */
  row(key, name, member, marks, actions) {
    const { id, isHost, roster } = this.session;
    const { muted, away } = member ?? {};
    const own = member?.id === id;
    const label = el(
      "div",
      {},
      name ? el("bdi", {}, name) : el("small", {}, "Free seat"),
      ...badges({ you: own, host: member?.id === roster.host, ...marks, away, muted }),
    );
    const orders = member && isHost && !own ? this.orders(member) : [];
    return keyed(`${key} ${member?.id}`, el("li", {}, label, ...actions, ...orders));
  }

  /** A button that opens the host's orders for a member, and those if they are open. @private @param {Member} member */
  orders({ id, name, seat, muted }) {
    const { roster } = this.session;
    const open = this.managed === id;
    const manage = (/** @type {string} */ whom) => {
      this.managed = whom;
      this.update();
    };
    const toggle = button("…", () => manage(open ? "" : id), "quiet");
    Object.assign(toggle, { ariaLabel: `Manage ${name}`, ariaExpanded: String(open) });
    if (!open) return [toggle];
    /** @param {string} label @param {string} kind @param {object} [details] */
    const order = (label, kind, details) =>
      button(label, () => {
        this.session.order(kind, { id, ...details });
        manage("");
      });
    const otherTeams = this.inLobby
      ? roster.teams.filter(({ team }) => team !== roster.places[seat]?.team)
      : [];
    const buttons = [
      ...otherTeams.map((team) => order(`Move to ${team.name}`, "MOVE", { place: { team: team.team } })),
      order("Make host", "MAKE_HOST"),
      muted ? order("Unmute", "UNMUTE") : order("Mute", "MUTE"),
      order("Kick", "KICK"),
      order("Ban", "BAN"),
    ];
    return [toggle, el("div", "row orders", ...buttons)];
  }

  /** @private @param {string} label @param {object} takeSeat @param {string} [className] */
  seatButton(label, takeSeat, className) {
    return button(label, () => this.session.send({ takeSeat }), className);
  }
}

/** @param {string} name @param {(Node | string)[]} title @param {HTMLElement[]} actions @param {HTMLElement[]} rows */
function group(name, title, actions, rows, className = "") {
  const heading = keyed("heading", el("header", {}, el("h3", {}, ...title), ...actions));
  return keyed(
    name,
    el("section", { className, ariaLabel: name }, heading, keyed("rows", el("ul", {}, ...rows))),
  );
}

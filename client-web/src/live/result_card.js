// How a round went: who won and why, each player's figures, and the evening's standings.
import { button, el, figuresTable, setChildren } from "../core/dom.js";
import { NO_SEAT } from "../core/messages.js";
import { clockText } from "../core/numbers.js";
import { teamScores, teamTag } from "../hud/score_strip.js";
import { cardElement } from "./card.js";
import { leagueTable } from "./league.js";
import { go, linkTo } from "./links.js";
/** @import { Bodies, Team } from "../core/messages.js" */
/** @import { Session } from "./session.js" */

/** @param {Bodies["scores"]["players"]} players @param {Team[]} teams
 * @param {(player: Bodies["scores"]["players"][number]) => boolean} isOwn */
export function playersTable(players, teams, isOwn) {
  const rows = players.map((player) => {
    const { name, bot, seat, winner, score, kills, deaths, shotsFired, shotsHit, ticks } = player;
    const team = teams.find((each) => each.team === player.team);
    const marks = [winner && "won", bot && "bot", !bot && ticks > 0 && seat === NO_SEAT && "left"];
    return {
      name: [
        team ? teamTag(team, name) : el("bdi", {}, name),
        ...marks.flatMap((word) => (word ? [el("span", `badge ${word}`, word)] : [])),
      ],
      figures: [
        Number(score),
        kills,
        deaths,
        shotsFired ? `${Math.round((100 * shotsHit) / shotsFired)}%` : "–",
        clockText(ticks),
      ],
      own: isOwn(player),
    };
  });
  return figuresTable("This round", ["Pilot", "Score", "Kills", "Lost", "Hits", "Time"], rows);
}

export class ResultCard {
  /** @private */ actions = el("footer");

  /**
   * @param {Session} session
   * @param {NonNullable<Session["result"]>} result
   * @param {{dismiss: () => void, rejoin: () => void}} screen
   */
  constructor(session, result, screen) {
    this.session = session;
    this.result = result;
    this.screen = screen;
    this.cancel = () => this.dismiss(false);
    const { reason, scoreboard, standings } = result.finish;
    const { teams } = result.roster;
    const won = scoreboard.players.some(({ id, winner }) => winner && id === session.id);
    const agreed = BigInt(`0x0${result.ownHash}`) === BigInt(result.finish.hash);
    const heading = [
      el("h2", {}, won ? "Victory" : "The round is over"),
      el("p", "summary", scoreboard.summary),
    ];
    const rounds = `${standings.matches} ${standings.matches === 1 ? "round" : "rounds"}`;
    const body = [
      el("p", { hidden: !reason }, `It was cut short: ${reason}.`),
      el("div", "team-scores", ...teamScores(teams, scoreboard.teams)),
      playersTable(scoreboard.players, teams, ({ id }) => id === session.id),
      el("h3", {}, `Standings after ${rounds}`),
      leagueTable("Standings", standings.players, { ownId: session.id }),
      el(
        "small",
        { className: "hash", hidden: !agreed },
        `Played here too, to the same hash: ${result.ownHash}`,
      ),
    ];
    this.element = cardElement(heading, body, this.actions);
  }

  update() {
    const { match, roster, seated, error } = this.session;
    const { recording } = this.result.finish;
    const actions = [];
    if (error) {
      actions.push(button("Join again", this.screen.rejoin));
    } else if (roster.phase === "PHASE_RUNNING") {
      actions.push(button(seated ? "Fly" : "Watch", () => this.dismiss(true), "primary"));
    } else {
      if (seated)
        actions.push(
          button(roster.playlist.length > 1 ? "Next round" : "Rematch", () => this.dismiss(true), "primary"),
        );
      actions.push(button("Lobby", this.cancel));
    }
    // In a tab of its own, so that the player keeps its seat. With an opener, that tab has the match's password too.
    const replay = {
      className: "button",
      href: linkTo({ replay: recording, match }),
      target: "_blank",
      rel: "opener",
    };
    if (recording) actions.push(el("a", replay, "Watch the replay"));
    const status = error?.message ?? (roster.phase === "PHASE_RUNNING" ? "The next round has begun." : "");
    setChildren(
      this.actions,
      ...actions,
      button("Leave", () => go({})),
      el("small", {}, status),
    );
  }

  /** @private @param {boolean} ready */
  dismiss(ready) {
    const { seated, roster } = this.session;
    if (seated && roster.phase !== "PHASE_RUNNING")
      this.session.send(ready ? { rematch: {} } : { ready: { ready } });
    this.screen.dismiss();
  }
}

// How the round stands: the teams' scores, the time left and the goal.
import { colouredText, el, setChildren, setText } from "../core/dom.js";
import { clockText } from "../core/numbers.js";
import { colourOfTeam } from "../draw/palette.js";
/** @import { Bodies, Team } from "../core/messages.js" */
/** @import { WorldView } from "../core/world_view.js" */

/** @param {Team} team @param {string} [name] Of one of its players, in place of its own. */
export const teamTag = (team, name = team.name) => colouredText(`${team.emblem} ${name}`, colourOfTeam(team));

/** Each team with its score. @param {Team[]} teams @param {Bodies["scores"]["teams"]} scores */
export function teamScores(teams, scores) {
  return teams.map((team) => {
    const score = Number(scores.find((each) => each.team === team.team)?.score ?? 0);
    return el("span", {}, teamTag(team), " ", el("b", {}, score.toLocaleString("en")));
  });
}

export class ScoreStrip {
  /** @private */ teams = el("div", { className: "team-scores", role: "group", ariaLabel: "Team scores" });
  /** @private */ clock = el("b", { role: "timer" });
  /** @private */ goal = el("small", "goal");
  element = el("div", "score-strip panel", this.teams, this.clock, this.goal);

  /** @param {WorldView} world @param {Bodies["scores"]["teams"]} scores @param {string} goal */
  show(world, scores, goal) {
    const { timeLimit } = world.mission.game;
    setChildren(this.teams, ...teamScores(world.teams, scores));
    setText(this.clock, clockText(timeLimit ? timeLimit - world.tick : world.tick));
    setText(this.goal, goal);
  }
}

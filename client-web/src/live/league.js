// A league table: an evening's standings, or the server's leaderboard.
import { el, figuresTable } from "../core/dom.js";
/** @import { Bodies } from "../core/messages.js" */

/** @typedef {Bodies["leaderboard"]["players"][number]} Row */

/**
 * @param {string} title
 * @param {Row[]} players
 * @param {{ownId?: string, tagOf?: (player: Row) => HTMLElement}} options
 */
export function leagueTable(title, players, { ownId, tagOf = ({ name }) => el("bdi", {}, name) }) {
  const rows = players.map((player, index) => ({
    name: [
      el("small", "rank", String(index + 1)),
      tagOf(player),
      ...(player.bot ? [el("span", "badge", "bot")] : []),
    ],
    figures: [player.matches, player.wins, player.score, player.kills, player.deaths].map(Number),
    own: player.id !== "" && player.id === ownId,
  }));
  return figuresTable(title, ["Pilot", "Flown", "Wins", "Score", "Kills", "Lost"], rows);
}

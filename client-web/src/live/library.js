// The server's finished matches: its recordings, searched and a page at a time, and its leaderboard. A search is in
// the address, so Back returns to it from a replay.
import { el, field, form, messageOf } from "../core/dom.js";
import { clockText } from "../core/numbers.js";
import { ANY_MATCH, request } from "./connection.js";
import { leagueTable } from "./league.js";
import { go, linkTo } from "./links.js";
/** @import { Bodies } from "../core/messages.js" */

const PAGE_SIZE = 20;
const MOST_NAMED = 6;

/** The page before each that has been reached from one. @type {Map<string, string>} */
const previousPages = new Map();

/** @param {object} search */
export const searchRecordings = (search) =>
  request({ match: ANY_MATCH }, { searchRecordings: search }, "recordingPage");

/** @param {number} [most] Players. */
export async function leaderboard(most) {
  const { players } = await request({ match: ANY_MATCH }, { getLeaderboard: {} }, "leaderboard");
  if (players.length === 0) return el("small", {}, "Pilots appear here when they finish a public match.");
  return leagueTable("Leaderboard", players.slice(0, most), {
    tagOf: ({ id, name }) =>
      el("a", { href: linkTo({ recordings: "", player: id || name }) }, el("bdi", {}, name)),
  });
}

/** @param {Bodies["recordingPage"]["recordings"][number]} recording */
export function recordingRow({ name, match, mission, started, ticks, players, summary, isPrivate }) {
  const when = new Date(Number(started) * 1000).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const flew = players.filter((player) => player.ticks > 0).sort((a, b) => Number(a.bot) - Number(b.bot));
  const names = flew
    .slice(0, MOST_NAMED)
    .flatMap((player) => [", ", el("bdi", {}, player.name)])
    .slice(1);
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("span", {}, el("b", {}, match), ...(isPrivate ? [el("span", "badge", "private")] : [])),
      el("span", {}, summary),
      el("small", {}, ...names, flew.length > MOST_NAMED ? ` and ${flew.length - MOST_NAMED} more` : ""),
      el("small", {}, `${mission} · ${clockText(ticks)} · ${when}`),
    ),
    el("a", { className: "button", href: linkTo({ replay: name }) }, "Replay"),
  );
}

/** When a day begins where the user is, in seconds since 1970. @param {string} date As "2024-05-31". */
function startOf(date, daysLater = 0) {
  const [year, month, day] = date.split("-").map(Number);
  return String(new Date(year, month - 1, day + daysLater).getTime() / 1000);
}

/** @param {Record<string, string>} filters @param {string} page */
async function results(filters, page) {
  const { player, mission, since, until } = filters;
  const dates = { ...(since && { since: startOf(since) }), ...(until && { before: startOf(until, 1) }) };
  const { recordings, next } = await searchRecordings({ player, mission, ...dates, page, limit: PAGE_SIZE });
  if (next) previousPages.set(next, page);
  const link = (/** @type {string} */ label, /** @type {string} */ to) =>
    el("a", { className: "button", href: linkTo({ recordings: to, ...filters }) }, label);
  const newer = link(previousPages.has(page) ? "Newer" : "Newest", previousPages.get(page) ?? "");
  return el(
    "div",
    "results",
    recordings.length
      ? el("ul", { className: "listing", ariaLabel: "Recordings" }, ...recordings.map(recordingRow))
      : el("small", {}, "No recordings were found."),
    el("nav", "row", ...(page ? [newer] : []), ...(next ? [link("Older", next)] : [])),
  );
}

/** @param {string} title @param {HTMLElement[]} controls @param {Promise<HTMLElement>} contents */
function panel(title, controls, contents) {
  const loading = el("progress");
  void contents
    .catch((error) => el("p", { className: "problem", role: "alert" }, messageOf(error)))
    .then((loaded) => loading.replaceWith(loaded));
  const heading = el("header", {}, el("h2", {}, title), el("a", { href: linkTo({}) }, "Home"));
  return el("section", "panel library", heading, ...controls, loading);
}

/** @param {Record<string, string>} address Its `recordings` is the page. */
export function recordingsPanel({ recordings: page, player = "", mission = "", since = "", until = "" }) {
  const inputs = {
    player: el("input", {
      type: "search",
      value: player,
      title: "A whole name, or an id",
      spellcheck: false,
    }),
    mission: el("input", { type: "search", value: mission, spellcheck: false }),
    since: el("input", { type: "date", value: since }),
    until: el("input", { type: "date", value: until }),
  };
  const filters = () =>
    Object.fromEntries(
      Object.entries(inputs).flatMap(([key, { value }]) => (value.trim() ? [[key, value.trim()]] : [])),
    );
  const search = form(
    "row",
    () => go({ recordings: "", ...filters() }),
    ...[
      field("Player", inputs.player),
      field("Mission", inputs.mission),
      field("From", inputs.since),
      field("To", inputs.until),
    ],
    el("button", {}, "Search"),
  );
  return panel("Recordings", [search], results(filters(), page));
}

export const leaderboardPanel = () => panel("Leaderboard", [], leaderboard());

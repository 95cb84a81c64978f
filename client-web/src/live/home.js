// The front page: the matches that are on, the recordings, and making a new match.
import { button, el, field, messageOf } from "../core/dom.js";
import { tabStore } from "../core/preferences.js";
import { QUICK_START } from "./match_screen.js";
import { CreateForm, matchName } from "./create.js";
import { request } from "./connection.js";
import { linkTo } from "./links.js";
import { nameInput } from "./player.js";
import { logo, scenery } from "./title.js";
/** @import { Bodies } from "../core/messages.js" */

/** A visitor must name a match, by which a proxy chooses its server. */
export const ANY_MATCH = "lobby";
const REFRESH_MILLISECONDS = 3000;
const MOST_RECORDINGS = 50;
const QUICK_MATCH = {
  seats: 4,
  bots: 0,
  fill: true,
  skill: "novice",
  ticks: 6000,
  pacing: "PACING_REALTIME",
};

/** @param {Bodies["roster"]} roster */
function matchRow({ match, mission, phase, places, locked }) {
  const pilots = places.filter(({ occupant }) => occupant === "OCCUPANT_PLAYER").length;
  const state = { PHASE_LOBBY: "waiting", PHASE_RUNNING: "in the air" }[phase] ?? "over";
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("b", {}, match),
      el(
        "small",
        {},
        `${mission}, ${pilots} of ${places.length} pilots, ${state}${locked ? ", password" : ""}`,
      ),
    ),
    el("a", { href: linkTo({ play: match }) }, "Join"),
    el("a", { href: linkTo({ watch: match }) }, "Watch"),
  );
}

/** A file's name is its match's, the time in UTC, and an id. @param {{name: string}} recording */
function described({ name }) {
  const [, match, ...time] = /^(.*)-(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)-\w+\.sortie$/.exec(name) ?? [];
  const [year, month, ...rest] = time.map(Number);
  return { name, match: match ?? name, started: match ? Date.UTC(year, month - 1, ...rest) : 0 };
}

/** @param {ReturnType<typeof described>} recording */
function recordingRow({ name, match, started }) {
  const when = started
    ? new Date(started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })
    : "";
  return el(
    "li",
    {},
    el("div", {}, el("b", {}, match), el("small", {}, when)),
    el("a", { href: linkTo({ replay: name }) }, "Replay"),
  );
}

/** A list that keeps itself up to date.
 * @param {string} title @param {string} ifEmpty @param {AbortSignal} signal @param {() => Promise<HTMLElement[]>} load */
function listing(title, ifEmpty, signal, load) {
  const list = el("ul", "listing");
  const refresh = async () => {
    if (signal.aborted) return;
    const rows =
      document.hidden && list.firstChild
        ? undefined
        : await load().catch((error) => [el("li", "problem", messageOf(error))]);
    const fresh = el("ul", "listing", ...(rows?.length ? rows : [el("li", {}, el("small", {}, ifEmpty))]));
    if (rows && !fresh.isEqualNode(list)) list.replaceChildren(...fresh.children);
    setTimeout(refresh, REFRESH_MILLISECONDS);
  };
  void refresh();
  return el("section", "panel", el("h2", {}, title), list);
}

/** @param {AbortSignal} signal */
export function homePage(signal) {
  const form = new CreateForm(signal);
  const flyNow = () => {
    const match = matchName();
    tabStore.set(QUICK_START, match);
    void form.create(match, async () => QUICK_MATCH);
  };
  const hello = { match: ANY_MATCH };
  const matches = listing(
    "Matches",
    "None yet. Start one, and send its link to a friend.",
    signal,
    async () => (await request(hello, { listMatches: {} }, "matchList")).matches.map(matchRow),
  );
  const recordings = listing("Replays", "Matches appear here when they end.", signal, async () => {
    const found = (await request(hello, { listRecordings: {} }, "recordingList")).recordings.map(described);
    return found
      .sort((a, b) => b.started - a.started)
      .slice(0, MOST_RECORDINGS)
      .map(recordingRow);
  });
  return el(
    "main",
    "home-page",
    scenery(signal),
    el("header", {}, logo(), el("p", {}, "Biplanes, bombs and chain reactions.")),
    el("div", "row start", field("Your name", nameInput()), button("Fly now", flyNow, "primary")),
    el("div", "columns", form.element, el("div", {}, matches, recordings)),
  );
}

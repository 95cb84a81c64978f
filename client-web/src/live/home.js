// The home page: making a match, the matches that are on, the latest recordings and the best pilots.
import { button, el, field, form, messageOf, setChildren } from "../core/dom.js";
import { compile } from "../core/engine.js";
import { ANY_MATCH, request } from "./connection.js";
import { CreateForm } from "./create.js";
import { leaderboard, recordingRow, searchRecordings } from "./library.js";
import { go, linkTo } from "./links.js";
import { keepName, nameInput } from "./player.js";
import { recordingPicker } from "./replay_pages.js";
import { logo, scenery } from "./title.js";
/** @import { Bodies } from "../core/messages.js" */

const MATCHES_REFRESH_MILLISECONDS = 3000;
const LIBRARY_REFRESH_MILLISECONDS = 15_000;
const SOLO_FETCH_MILLISECONDS = 1000;
const LATEST_RECORDINGS = 3;
const BEST_PILOTS = 5;

/** @param {Bodies["roster"]} roster */
function matchRow({ match, mission, phase, places, locked, closed }) {
  const pilots = places.filter(({ occupant }) => occupant === "OCCUPANT_PLAYER").length;
  const state = { PHASE_LOBBY: "waiting", PHASE_RUNNING: "in the air" }[String(phase)] ?? "between rounds";
  const facts = [
    mission,
    `${pilots} of ${places.length} pilots`,
    state,
    locked && "password",
    closed && "locked",
  ];
  return el(
    "li",
    {},
    el("div", {}, el("b", {}, match), el("small", {}, facts.filter(Boolean).join(" · "))),
    el("a", { className: "button", href: linkTo({ play: match }) }, "Join"),
    el("a", { className: "button", href: linkTo({ watch: match }) }, "Watch"),
  );
}

async function matchRows() {
  const { matches } = await request({ match: ANY_MATCH }, { listMatches: {} }, "matchList");
  return matches.length
    ? matches.map(matchRow)
    : [el("li", {}, el("small", {}, "None yet. Start one, and send its link to a friend."))];
}

async function recordingRows() {
  const { recordings } = await searchRecordings({ limit: LATEST_RECORDINGS });
  return recordings.length
    ? recordings.map(recordingRow)
    : [el("li", {}, el("small", {}, "Matches appear here when they end."))];
}

/** Keeps an element's children up to date while the tab is in sight.
 * @param {HTMLElement} element @param {() => Promise<HTMLElement[]>} load @param {number} milliseconds @param {AbortSignal} signal */
function refreshing(element, load, milliseconds, signal) {
  const refresh = async () => {
    if (signal.aborted) return;
    if (!document.hidden || !element.firstChild)
      setChildren(element, ...(await load().catch((error) => [el("p", "problem", messageOf(error))])));
    setTimeout(refresh, milliseconds);
  };
  void refresh();
  return element;
}

/** @param {string} title @param {HTMLElement} contents @param {HTMLElement[]} links */
const panel = (title, contents, ...links) =>
  el("section", "panel", el("header", {}, el("h2", {}, title), ...links), contents);

/** @param {AbortSignal} signal */
export function homePage(signal) {
  const name = nameInput();
  name.onchange = () => name.checkValidity() && keepName(name.value);
  const confirmName = () => {
    if (name.checkValidity()) keepName(name.value);
    return name.reportValidity();
  };
  const create = new CreateForm(confirmName, signal);
  // So that the solo game is there even if the server is not by then. A failure is told when it is asked for.
  setTimeout(() => signal.aborted || compile("solo").catch(() => {}), SOLO_FETCH_MILLISECONDS);
  const lists = [
    panel(
      "Matches",
      refreshing(el("ul", "listing matches"), matchRows, MATCHES_REFRESH_MILLISECONDS, signal),
    ),
    panel(
      "Replays",
      el(
        "div",
        "results",
        refreshing(el("ul", "listing"), recordingRows, LIBRARY_REFRESH_MILLISECONDS, signal),
        recordingPicker(),
      ),
      el("a", { href: linkTo({ recordings: "" }) }, "All recordings"),
    ),
    panel(
      "Leaderboard",
      refreshing(
        el("div"),
        async () => [await leaderboard(BEST_PILOTS)],
        LIBRARY_REFRESH_MILLISECONDS,
        signal,
      ),
      el("a", { href: linkTo({ leaderboard: "" }) }, "All pilots"),
    ),
  ];
  return el(
    "main",
    "home-page",
    scenery(signal),
    el("header", {}, logo(), el("p", {}, "Biplanes, bombs and chain reactions.")),
    form(
      "row start",
      () => void create.flyNow(),
      field("Your name", name),
      el("button", "primary", "Fly now"),
      button("Solo", () => confirmName() && go({ solo: "" })),
    ),
    el("div", "columns", create.element, el("div", {}, ...lists)),
  );
}

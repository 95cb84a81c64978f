// Shows the view that the address asks for: the home page, a match, the library, or a recording.
import { button, el, field, form, messageOf } from "../core/dom.js";
import { tabStore } from "../core/preferences.js";
import { Film } from "../replay/film.js";
import { Viewer } from "../replay/viewer.js";
import { ANY_MATCH, ConnectionError, passwordKey, request } from "./connection.js";
import { homePage } from "./home.js";
import { leaderboardPanel, recordingsPanel } from "./library.js";
import { go, linkTo } from "./links.js";
import { MatchScreen } from "./match_screen.js";
import { isNamed, keepName, nameInput } from "./player.js";
import { logo, scenery } from "./title.js";

/** Ten minutes of a recording are held at once. */
const SEGMENT_TICKS = 6000;

let current = new AbortController();
/** While that is the view. @type {MatchScreen | undefined} */
let matchScreen;

/** Ends the view before. @param {(signal: AbortSignal) => HTMLElement} make */
function show(make) {
  current.abort();
  matchScreen = undefined;
  current = new AbortController();
  document.body.replaceChildren(make(current.signal));
}

/** @param {HTMLElement} panel */
function showPanel(panel) {
  show((signal) => el("main", "home-page", scenery(signal), el("header", {}, logo()), panel));
}

/** @param {(Node | string)[]} contents @param {() => void} [submit] */
function showPrompt(contents, submit = () => {}) {
  const prompt = form("panel prompt", submit, ...contents);
  showPanel(prompt);
  prompt.querySelector("input")?.select();
}

/** @param {string} match @param {unknown} error */
function showError(match, error) {
  const code = error instanceof ConnectionError ? error.code : "";
  const problem = el("p", { role: "alert" }, messageOf(error));
  const back = button("Home", () => go({}));
  if (code === "WRONG_PASSWORD") {
    tabStore.set(passwordKey(match), "");
    const input = el("input", { type: "password" });
    showPrompt(
      [problem, field("Password", input), el("div", "row", el("button", "primary", "Enter"), back)],
      () => {
        tabStore.set(passwordKey(match), input.value);
        route();
      },
    );
  } else {
    const next =
      code === "TAKEN" ? button("Watch", () => go({ watch: match }), "primary") : button("Try again", route);
    showPrompt([problem, el("div", "row", next, back)]);
  }
}

/** @param {string} match */
function askName(match) {
  const name = nameInput();
  const actions = el(
    "div",
    "row",
    el("button", "primary", "Fly"),
    button("Watch", () => go({ watch: match })),
  );
  showPrompt(
    [el("h2", {}, "You are invited to ", el("bdi", {}, match)), field("Your name", name), actions],
    () => {
      keepName(name.value);
      route();
    },
  );
}

/** @param {string} match @param {boolean} plays */
function showMatch(match, plays) {
  if (plays && !isNamed()) return askName(match);
  const page = {
    onError: (/** @type {ConnectionError} */ error) => showError(match, error),
    rejoin: route,
    // So that a reload asks for what the user has by now: a seat, or none.
    setRole(/** @type {boolean} */ playing) {
      if (playing !== plays) history.replaceState(null, "", linkTo({ [playing ? "play" : "watch"]: match }));
      plays = playing;
    },
  };
  show((signal) => (matchScreen = new MatchScreen(match, plays, page, signal)).element);
}

/** @param {string} name @param {string} match @param {number} from */
async function showRecording(name, match, from) {
  const progress = el("progress");
  showPrompt([el("h2", {}, "Loading the recording…"), progress]);
  const { signal } = current;
  const part = (/** @type {number} */ filmFrom) =>
    request({ match }, { fetchRecording: { name, filmFrom } }, "film");
  try {
    const film = new Film(await part(from));
    const end = () => Math.min(film.lastTick, film.start + SEGMENT_TICKS);
    while (film.end < end() && !signal.aborted) {
      progress.value = (film.end - film.start) / (end() - film.start);
      if (!film.extend(await part(film.end))) break;
    }
    if (signal.aborted) return;
    const segmentButton = (/** @type {string} */ label, /** @type {number} */ tick) =>
      button(label, () => go({ replay: name, match, from: String(Math.max(0, tick)) }));
    const actions = [
      ...(film.start > film.firstTick ? [segmentButton("Earlier", film.start - SEGMENT_TICKS)] : []),
      ...(film.end < film.lastTick ? [segmentButton("Later", film.end)] : []),
      button("Home", () => go({})),
    ];
    show((viewing) => new Viewer(film, viewing, actions).element);
  } catch (error) {
    if (!signal.aborted) showError(match, error);
  }
}

function route() {
  const address = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const { play, watch, replay, match, from } = address;
  document.title = [play ?? watch ?? replay, "Sortie"].filter(Boolean).join(" · ");
  if (play || watch) showMatch(play || watch, Boolean(play));
  else if (replay) void showRecording(replay, match || ANY_MATCH, Number(from) >>> 0);
  else if ("recordings" in address) showPanel(recordingsPanel(address));
  else if ("leaderboard" in address) showPanel(leaderboardPanel());
  else show(homePage);
}

addEventListener("hashchange", ({ oldURL, newURL }) => {
  if (!matchScreen?.inRound) return route();
  // Back cannot be cancelled, only undone.
  history.pushState(null, "", oldURL);
  matchScreen.confirmLeaving(() => {
    history.replaceState(null, "", newURL);
    route();
  });
});
route();

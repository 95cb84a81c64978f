// Shows the view that the address asks for: the home page, a match, the solo game, the library, or a recording.
import { button, el, field, form, messageOf } from "../core/dom.js";
import { Engine, compile } from "../core/engine.js";
import { tabStore } from "../core/preferences.js";
import { ConnectionError, passwordKey } from "./connection.js";
import { homePage } from "./home.js";
import { leaderboardPanel, recordingsPanel } from "./library.js";
import { go, linkTo } from "./links.js";
import { MatchScreen } from "./match_screen.js";
import { isNamed, keepName, nameInput, playerName } from "./player.js";
import { acceptDroppedRecordings, showRecording } from "./replay_pages.js";
import { SoloScreen } from "./solo_screen.js";
import { logo, scenery } from "./title.js";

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
  return current.signal;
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

/** @param {string} mode */
async function showSolo(mode) {
  showPrompt([el("h2", {}, "Loading the solo game…"), el("progress")]);
  const { signal } = current;
  try {
    const engine = await Engine.start(await compile("solo"));
    const options = { player: playerName(), mode, actions: [button("Home", () => go({}))] };
    if (!signal.aborted) show((flying) => new SoloScreen(engine, flying, options).element);
  } catch (error) {
    if (!signal.aborted) showError("", error);
  }
}

function route() {
  const address = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const { play, watch, replay, url, file } = address;
  document.title = [play ?? watch ?? replay ?? file, "Sortie"].filter(Boolean).join(" · ");
  if (play || watch) showMatch(play || watch, Boolean(play));
  else if (replay || url || file) showRecording(address, { show, showPrompt, showError });
  else if ("solo" in address) void showSolo(address.solo);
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
acceptDroppedRecordings();
route();

// Shows the view that the address asks for: the home page, a match, or a recording.
import { button, el, field, messageOf } from "../core/dom.js";
import { tabStore } from "../core/preferences.js";
import { Film } from "../replay/film.js";
import { Viewer } from "../replay/viewer.js";
import { MatchScreen } from "./match_screen.js";
import { ConnectionError, request, passwordKey } from "./connection.js";
import { go } from "./links.js";
import { ANY_MATCH, homePage } from "./home.js";
import { isNamed, nameInput } from "./player.js";
import { hasSeatIn } from "./session.js";
import { logo, scenery } from "./title.js";

/** Ten minutes of a recording are held at once. */
const SEGMENT_TICKS = 6000;

let current = new AbortController();

/** Ends the view before. @param {(signal: AbortSignal) => HTMLElement} make */
function show(make) {
  current.abort();
  current = new AbortController();
  document.body.replaceChildren(make(current.signal));
}

/** @param {(Node | string)[]} contents @param {() => void} [submit] */
function showCard(contents, submit) {
  const form = el("form", "panel prompt", ...contents);
  form.onsubmit = (event) => {
    event.preventDefault();
    submit?.();
  };
  show((signal) => el("main", "home-page", scenery(signal), el("header", {}, logo()), form));
  form.querySelector("input")?.select();
}

/** @param {string} match @param {unknown} error */
function showError(match, error) {
  const code = error instanceof ConnectionError ? error.code : "";
  const problem = el("p", { role: "alert" }, messageOf(error));
  const back = button("Lobby", () => go({}));
  if (code === "WRONG_PASSWORD") {
    tabStore.set(passwordKey(match), "");
    const input = el("input", { type: "password" });
    showCard(
      [problem, field("Password", input), el("div", "row", el("button", "primary", "Enter"), back)],
      () => {
        tabStore.set(passwordKey(match), input.value);
        route();
      },
    );
  } else {
    const next =
      code === "TAKEN" ? button("Watch", () => go({ watch: match }), "primary") : button("Try again", route);
    showCard([problem, el("div", "row", next, back)]);
  }
}

/** @param {string} match @param {boolean} plays */
function showMatch(match, plays) {
  if (plays && !isNamed() && !hasSeatIn(match)) {
    const actions = el(
      "div",
      "row",
      el("button", "primary", "Fly"),
      button("Watch", () => go({ watch: match })),
    );
    showCard(
      [el("h2", {}, "You are invited to ", el("bdi", {}, match)), field("Your name", nameInput()), actions],
      route,
    );
  } else {
    show((signal) => new MatchScreen(match, plays, signal, (error) => showError(match, error)).element);
  }
}

/** @param {string} name @param {string} match @param {number} from */
async function showRecording(name, match, from) {
  const progress = el("progress");
  showCard([el("h2", {}, "Developing the film…"), progress]);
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
      button("Lobby", () => go({})),
    ];
    show((viewing) => new Viewer(film, viewing, actions).element);
  } catch (error) {
    if (!signal.aborted) showError(match, error);
  }
}

function route() {
  const { play, watch, replay, match, from } = Object.fromEntries(
    new URLSearchParams(location.hash.slice(1)),
  );
  document.title = [play ?? watch ?? replay, "Sortie"].filter(Boolean).join(" · ");
  if (play || watch) showMatch(play || watch, Boolean(play));
  else if (replay) void showRecording(replay, match || ANY_MATCH, Number(from) >>> 0);
  else show(homePage);
}

addEventListener("hashchange", route);
route();

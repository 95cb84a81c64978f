// Shows the view that the address asks for: the lobby, a match, or a recording.
import { button, el, field, messageOf } from "../core/dom.js";
import { ofThisTab } from "../core/preferences.js";
import { Film } from "../replay/film.js";
import { Viewer } from "../replay/viewer.js";
import { Cockpit } from "./cockpit.js";
import { Refusal, ask, passwordKey } from "./line.js";
import { go } from "./links.js";
import { ANY_MATCH, lobby } from "./lobby.js";
import { isNamed, nameInput } from "./pilot.js";
import { hasSeatIn } from "./session.js";
import { logo, scenery } from "./title.js";

/** Ten minutes of a recording are held at once. */
const REEL_TICKS = 6000;

let current = new AbortController();

/** Ends the view before. @param {(signal: AbortSignal) => HTMLElement} make */
function show(make) {
  current.abort();
  current = new AbortController();
  document.body.replaceChildren(make(current.signal));
}

/** @param {(Node | string)[]} contents @param {() => void} [submit] */
function showCard(contents, submit) {
  const form = el("form", "panel gate", ...contents);
  form.onsubmit = (event) => {
    event.preventDefault();
    submit?.();
  };
  show((signal) => el("main", "lobby", scenery(signal), el("header", {}, logo()), form));
  form.querySelector("input")?.select();
}

/** @param {string} match @param {unknown} error */
function showRefusal(match, error) {
  const code = error instanceof Refusal ? error.code : "";
  const problem = el("p", { role: "alert" }, messageOf(error));
  const back = button("Lobby", () => go({}));
  if (code === "WRONG_PASSWORD") {
    ofThisTab.set(passwordKey(match), "");
    const input = el("input", { type: "password" });
    showCard(
      [problem, field("Password", input), el("div", "row", el("button", "primary", "Enter"), back)],
      () => {
        ofThisTab.set(passwordKey(match), input.value);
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
    show((signal) => new Cockpit(match, plays, signal, (refusal) => showRefusal(match, refusal)).element);
  }
}

/** @param {string} name @param {string} match @param {number} from */
async function showRecording(name, match, from) {
  const progress = el("progress");
  showCard([el("h2", {}, "Developing the film…"), progress]);
  const { signal } = current;
  const part = (/** @type {number} */ filmFrom) =>
    ask({ match }, { fetchRecording: { name, filmFrom } }, "film");
  try {
    const film = new Film(await part(from));
    const end = () => Math.min(film.lastTick, film.start + REEL_TICKS);
    while (film.end < end() && !signal.aborted) {
      progress.value = (film.end - film.start) / (end() - film.start);
      if (!film.extend(await part(film.end))) break;
    }
    if (signal.aborted) return;
    const reel = (/** @type {string} */ label, /** @type {number} */ tick) =>
      button(label, () => go({ replay: name, match, from: String(Math.max(0, tick)) }));
    const actions = [
      ...(film.start > film.firstTick ? [reel("Earlier", film.start - REEL_TICKS)] : []),
      ...(film.end < film.lastTick ? [reel("Later", film.end)] : []),
      button("Lobby", () => go({})),
    ];
    show((viewing) => new Viewer(film, viewing, actions).element);
  } catch (error) {
    if (!signal.aborted) showRefusal(match, error);
  }
}

function route() {
  const { play, watch, replay, match, from } = Object.fromEntries(
    new URLSearchParams(location.hash.slice(1)),
  );
  document.title = [play ?? watch ?? replay, "Sortie"].filter(Boolean).join(" · ");
  if (play || watch) showMatch(play || watch, Boolean(play));
  else if (replay) void showRecording(replay, match || ANY_MATCH, Number(from) >>> 0);
  else show(lobby);
}

addEventListener("hashchange", route);
route();

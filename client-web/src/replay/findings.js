// The fuzzer's report: each finding's two orders play side by side, with the difference marked.
import { button, el, everyFrame } from "../core/dom.js";
import { prefersReducedMotion } from "../core/preferences.js";
import { Screen } from "../draw/screen.js";
import { markDifference, differingThings, unmatched } from "./difference.js";
import { Film } from "./film.js";
import { Overlays } from "./overlays.js";
import { Playback } from "./playback.js";
/** @import { Bodies, Point } from "../core/messages.js" */
/** @import { RenderPass } from "../draw/screen.js" */

/** @typedef {{mission: string, rules: string, runs: number, text: string}} Report */
/** @typedef {{signature: string, explanation: string, command: string, known: boolean, twin: boolean}} Summary */
/** @typedef {Summary & {parts: Bodies["film"][]}} Finding */

/** Where the two orders first part, or else where anything happens. @param {Film[]} films @returns {Point} */
function focusOf(films) {
  const [one, other = one] = films.map((film) => film.worldAt(Math.min(film.start + 1, film.end)));
  const differing = [...differingThings(one, other), ...differingThings(other, one)].map((thing) =>
    one.centreOf({ ...thing, from: thing }, 1),
  );
  const hits = films[0].frames[0]?.tick.events.filter(({ thing }) => thing !== 0) ?? [];
  const points = [differing, hits, [...one.things.values()]].find(({ length }) => length) ?? [{ x: 0, y: 0 }];
  const median = (/** @type {"x" | "y"} */ axis) =>
    points.map((point) => point[axis]).sort((a, b) => a - b)[points.length >> 1];
  return { x: median("x"), y: median("y") };
}

/** The things that end the tick in question otherwise, and its scores and events.
 * @param {Film} film @param {Film} other */
function linesOf(film, other) {
  const [world, otherWorld] = [film, other].map((each) => each.worldAt(each.start + 1));
  const things = differingThings(world, otherWorld).map(({ kind, status, x, y, vx, vy, health }) => {
    const motion = [vx, vy].map((speed) => Number(speed.toFixed(2))).join(", ");
    return `${kind} is ${status} at (${x}, ${y}), moving (${motion}), with ${health} health`;
  });
  const seats = world.seats.map(
    ({ seat, score, deaths }) => `seat ${seat} has ${score} points, and has lost ${deaths}`,
  );
  return [...things, ...seats, ...film.frames[0].sentences].map((text) => ({ text }));
}

/** With what the other order lacks marked. @param {Film} film @param {Film} other */
function outcomeList(film, other) {
  const lines = linesOf(film, other);
  const differing = new Set(unmatched(lines, linesOf(other, film), ({ text }) => text));
  return el(
    "ol",
    "outcome",
    ...lines.map((line) => el("li", {}, differing.has(line) ? el("mark", {}, line.text) : line.text)),
  );
}

/** @param {Finding} finding @param {AbortSignal} signal */
function comparison({ signature, explanation, command, twin, parts }, signal) {
  const heading = [el("h2", {}, signature), el("p", {}, explanation), el("code", {}, command)];
  if (parts.length === 0) return heading;
  const films = parts.map((part) => new Film(part));
  const otherFilm = (/** @type {number} */ index) => films[films.length - 1 - index];
  const focus = focusOf(films);
  const screens = films.map(() => new Screen());
  const titles = ["Natural order", twin ? "A scene that should end alike" : "The other order"];
  const sides = screens.map((screen, index) => {
    Object.assign(screen.camera, { span: 140, closeness: 2.2 });
    screen.lookAt(focus);
    screen.allowPanning();
    screen.canvas.addEventListener("pointermove", () =>
      screens.forEach(({ camera }) => (camera.focus = screen.camera.focus)),
    );
    return el("figure", {}, el("figcaption", {}, titles[index]), screen.canvas);
  });
  const overlays = new Overlays();
  const playback = new Playback(films[0], signal);
  Object.assign(playback, { loops: true, playing: !prefersReducedMotion() });
  playback.speed.value = "0.25";
  playback.onChoose = ({ tick }) => playback.stopAt(tick + 1);
  playback.row.append(overlays.element);
  everyFrame(signal, (now) => {
    playback.advance(now);
    const worldOf = (/** @type {Film} */ film) => film.worldAt(film.start + playback.tick - films[0].start);
    films.forEach((film, index) => {
      const overlay = (/** @type {RenderPass} */ pass) => {
        overlays.draw(pass, film);
        markDifference(pass, worldOf(otherFilm(index)));
      };
      screens[index].draw(worldOf(film), playback.part, { names: [], overlay });
    });
  });
  const note = el(
    "small",
    {},
    "The first tick is the finding. The rest are played on in the natural order, with no keys pressed.",
  );
  const outcomes = films.map((film, index) => outcomeList(film, otherFilm(index)));
  return [...heading, el("div", "sides", ...sides), playback.element, note, el("div", "sides", ...outcomes)];
}

/** @param {Report} report @param {Finding[]} findings */
export function findingsView({ mission, rules, runs, text }, findings) {
  const article = el("article");
  let shown = new AbortController();
  /** @param {string} label @param {(signal: AbortSignal) => HTMLElement[]} contents */
  const entry = (label, contents) => {
    const choice = button(label, () => {
      shown.abort();
      shown = new AbortController();
      for (const each of choices) each.ariaCurrent = String(each === choice);
      article.replaceChildren(...contents(shown.signal));
    });
    return choice;
  };
  const choices = [
    ...findings.map((finding) =>
      entry(finding.signature + (finding.known ? " (known)" : ""), (signal) => comparison(finding, signal)),
    ),
    entry("The whole report", () => [el("pre", {}, text)]),
  ];
  choices[0].click();
  const heading = el("h2", {}, `${findings.length} ${findings.length === 1 ? "finding" : "findings"}`);
  const list = el("ol", { ariaLabel: "Findings" }, ...choices.map((choice) => el("li", {}, choice)));
  return el(
    "main",
    "findings",
    el("aside", "sidebar", heading, el("small", {}, `${mission}, ${rules} rules, ${runs} runs`), list),
    article,
  );
}

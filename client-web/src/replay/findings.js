// The fuzzer's report. A finding opens on what differs: each order as a short list, what comes of it, and its picture.
import { button, el, everyFrame, messageOf } from "../core/dom.js";
import { Screen } from "../draw/screen.js";
import { boundsOf, drawLabels, markDifference } from "./difference.js";
import { Overlays } from "./overlays.js";
import { Playback } from "./playback.js";
import { Recording } from "./recording.js";
/** @import { RenderPass } from "../draw/screen.js" */
/** @import { Bounds, Label } from "./difference.js" */

/** @typedef {{mission: string, rules: string, runs: number, text: string}} Report */
/** @typedef {{title: string, order: string[], outcome: string[], labels: Label[]}} Side */
/**
 * @typedef {object} Finding
 * @property {string} signature
 * @property {string} explanation
 * @property {string} cure
 * @property {string | null} reproduce A command.
 * @property {string | null} scene The path of its scene file.
 * @property {boolean} known
 * @property {Side[]} sides
 * @property {Uint8Array<ArrayBuffer>[]} recordings One for each side.
 */

const WHOLE_REPORT = "report";
const MOST_ZOOM = 5;

/** Zooms so that the bounds just fit. @param {Screen} screen @param {Bounds} bounds */
function zoomToFit({ camera, canvas }, { width, height }) {
  const zoom = Math.min(canvas.width / width, canvas.height / height, MOST_ZOOM * devicePixelRatio);
  // With so wide a span, it is the canvas's width that the camera zooms by.
  camera.span = 1e6;
  camera.closeness = (Math.floor(zoom) * camera.span) / canvas.width;
}

/** @param {Side} side @param {number} sides */
function wordsOf({ title, order, outcome }, sides) {
  const results = outcome.map((fact) => el("li", {}, el("mark", {}, fact)));
  const nothing = el("li", {}, "None of what the other side shows happens.");
  return el(
    "section",
    { className: "side", ariaLabel: title },
    el("h3", {}, title),
    el(
      "ul",
      { className: "outcome", ariaLabel: "Outcome" },
      ...(results.length || sides < 2 ? results : [nothing]),
    ),
    el("ol", { className: "order", ariaLabel: "Order" }, ...order.map((step) => el("li", {}, step))),
  );
}

/** The pictures, stopped at the end of the tick in question, and their controls.
 * @param {Finding} finding @param {AbortSignal} signal */
async function pictures({ signature, recordings: files, sides }, signal) {
  const recordings = await Promise.all(files.map((bytes) => Recording.open(signature, bytes)));
  const [{ start }] = recordings;
  const bounds = boundsOf(recordings, sides);
  const screens = recordings.map(() => new Screen());
  for (const screen of screens) {
    screen.lookAt(bounds);
    screen.allowPanning();
    screen.canvas.addEventListener("pointermove", () =>
      screens.forEach(({ camera }) => (camera.focus = screen.camera.focus)),
    );
  }
  const overlays = new Overlays();
  const playback = new Playback(recordings[0], signal);
  playback.loops = true;
  playback.speed.value = "0.25";
  playback.stopAt(start + 1);
  playback.row.append(overlays.element);
  everyFrame(signal, (now) => {
    playback.advance(now);
    recordings.forEach((recording, index) => {
      const { labels = [], outcome = [] } = sides[index] ?? {};
      const overlay = (/** @type {RenderPass} */ pass) => {
        markDifference(pass, recordings[recordings.length - 1 - index].worldAt(playback.tick));
        overlays.draw(pass, recording);
        if (playback.tick <= start + 1) drawLabels(pass, labels, playback.tick > start ? outcome : []);
      };
      zoomToFit(screens[index], bounds);
      screens[index].draw(recording.worldAt(playback.tick), playback.part, { names: [], overlay });
    });
  });
  return [
    el("div", "sides", ...screens.map(({ canvas }) => el("figure", {}, canvas))),
    playback.element,
    el(
      "small",
      {},
      "Step back to see the scene before the tick. Later ticks are played in the natural order, with no keys pressed.",
    ),
  ];
}

/** @param {Finding} finding @param {AbortSignal} signal */
function findingView(finding, signal) {
  const { signature, explanation, cure, reproduce, scene, sides, recordings } = finding;
  const loading = el("progress");
  if (recordings.length) {
    pictures(finding, signal).then(
      (parts) => loading.replaceWith(...parts),
      (error) => loading.replaceWith(el("p", "problem", messageOf(error))),
    );
  }
  const link = el("a", { href: `#${signature}`, title: "The link to this finding" }, signature);
  return [
    el("div", "row", el("h2", {}, link), el("p", "cure", cure[0].toUpperCase() + cure.slice(1) + ".")),
    el("div", "sides", ...sides.map((side) => wordsOf(side, sides.length))),
    ...(recordings.length ? [loading] : []),
    el("p", {}, explanation),
    el("code", {}, reproduce ?? ""),
    el("code", {}, scene ? `The scene, to edit: ${scene}` : ""),
  ];
}

/** The address's fragment says which finding is shown. @param {Report} report @param {Finding[]} findings */
export function findingsView({ mission, rules, runs, text }, findings) {
  const article = el("article");
  /** @param {string} name @param {string} label @param {(signal: AbortSignal) => HTMLElement[]} contents */
  const entry = (name, label, contents) => ({
    name,
    contents,
    choice: button(label, () => {
      location.hash = name;
      show();
    }),
  });
  const entries = [
    ...findings.map((finding) =>
      entry(finding.signature, finding.signature + (finding.known ? " (known)" : ""), (signal) =>
        findingView(finding, signal),
      ),
    ),
    entry(WHOLE_REPORT, "The whole report", () => [el("pre", {}, text)]),
  ];
  let shown = new AbortController();
  function show() {
    const chosen =
      entries.find(({ name }) => `#${name}` === location.hash.replaceAll("%2B", "+")) ?? entries[0];
    if (chosen.choice.ariaCurrent === "true") return;
    shown.abort();
    shown = new AbortController();
    for (const { choice } of entries) choice.ariaCurrent = String(choice === chosen.choice);
    article.replaceChildren(...chosen.contents(shown.signal));
    article.scrollTop = 0;
    requestAnimationFrame(() => chosen.choice.scrollIntoView({ block: "nearest" }));
  }
  addEventListener("hashchange", show);
  show();
  const heading = el("h2", {}, `${findings.length} ${findings.length === 1 ? "finding" : "findings"}`);
  const list = el("ol", { ariaLabel: "Findings" }, ...entries.map(({ choice }) => el("li", {}, choice)));
  return el(
    "main",
    "findings",
    el("aside", "sidebar", heading, el("small", {}, `${mission}, ${rules} rules, ${runs} runs`), list),
    article,
  );
}

// Starts an exported page. It carries gzipped lines of JSON: the parts of one film, or a report and its findings,
// each followed by its own films.
import { el, messageOf } from "../core/dom.js";
import { BODIES, withDefaults } from "../core/messages.js";
import { Film } from "./film.js";
import { findingsView } from "./findings.js";
import { Viewer } from "./viewer.js";
/** @import { Finding, Report } from "./findings.js" */

async function* contents() {
  const binary = atob(document.getElementById("contents")?.textContent ?? "");
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const text = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"))
    .pipeThrough(new TextDecoderStream());
  const reader = text.getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

async function view() {
  /** @type {Report | undefined} */ let report;
  /** @type {Finding[]} */ const findings = [];
  /** @type {Film | undefined} */ let film;
  for await (const line of contents()) {
    report ??= line.report;
    if (line.finding) findings.push({ ...line.finding, parts: [] });
    if (!line.film) continue;
    const part = withDefaults(BODIES.film, line.film);
    if (report) findings.at(-1)?.parts.push(part);
    else if (film) film.extend(part);
    else film = new Film(part);
  }
  document.title = [report ? "Findings" : film?.match, "Sortie"].filter(Boolean).join(" · ");
  if (report) return findingsView(report, findings);
  if (!film) throw new Error("it is empty");
  return new Viewer(film, new AbortController().signal).element;
}

document.body.replaceChildren(el("p", "card panel", "Loading…"));
document.body.replaceChildren(
  await view().catch((error) => el("p", "card panel", `This file cannot be read: ${messageOf(error)}`)),
);

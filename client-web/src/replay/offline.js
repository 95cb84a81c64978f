// Starts an exported page. It carries a line of JSON, which is one recording's name or a report with its findings,
// and then the recordings themselves.
import { el, messageOf } from "../core/dom.js";
import { embedded } from "../core/embedded.js";
import { findingsView } from "./findings.js";
import { Recording } from "./recording.js";
import { replayScreen } from "./screen.js";

/** @param {Recording} recording */
function showRecording(recording) {
  document.title = `${recording.facts.match || recording.name} · Sortie`;
  const linkTo = async (/** @type {string} */ fragment) => new URL(fragment, location.href);
  let shown = new AbortController();
  const show = () => {
    shown.abort();
    shown = new AbortController();
    document.body.replaceChildren(replayScreen(recording, { actions: [], linkTo }, shown.signal));
  };
  addEventListener("hashchange", show);
  show();
}

async function start() {
  const contents = (await embedded("contents")) ?? new Uint8Array();
  let read = contents.indexOf("\n".charCodeAt(0)) + 1;
  const { name, report, findings } = JSON.parse(new TextDecoder().decode(contents.subarray(0, read)));
  if (!report) return showRecording(await Recording.open(name, contents.subarray(read)));
  for (const finding of findings)
    finding.recordings = finding.sizes.map((/** @type {number} */ size) =>
      contents.subarray(read, (read += size)),
    );
  document.title = "Findings · Sortie";
  document.body.replaceChildren(findingsView(report, findings));
}

document.body.replaceChildren(el("p", "card panel", "Loading…"));
await start().catch((error) =>
  document.body.replaceChildren(el("p", "card panel", `This file cannot be read: ${messageOf(error)}`)),
);

// The ways to a recording from the served page: the server's own, a link to a file, and a file from the user's disk.
import { button, el, field } from "../core/dom.js";
import { checkSize, filePicker, readFile, readLink } from "../replay/open.js";
import { Recording } from "../replay/recording.js";
import { replayScreen } from "../replay/screen.js";
import { ANY_MATCH, request } from "./connection.js";
import { go, linkTo, publicLink } from "./links.js";

/**
 * @typedef {object} Page
 * @property {(make: (signal: AbortSignal) => HTMLElement) => void} show
 * @property {(contents: (Node | string)[]) => AbortSignal} showPrompt The signal ends with the prompt.
 * @property {(match: string, error: unknown) => void} showError
 */

/** The latest that the user gave. An address can only name it. @type {File | undefined} */
let givenFile;
/** While the address waits for its file, which may have been renamed since. */
let asking = false;

/** @param {File} file */
function openFile(file) {
  givenFile = file;
  const address = asking ? Object.fromEntries(new URLSearchParams(location.hash.slice(1))) : {};
  const where = { ...address, file: file.name };
  if (linkTo(where) === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else go(where);
}

export const recordingPicker = () =>
  el("div", "drop", field("Open a .sortie file, or drop it anywhere", filePicker(openFile)));

/** On every screen, and before anything that would take it for a mission. */
export function acceptDroppedRecordings() {
  /** @param {DragEvent} event */
  const onDrop = (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    // Or else the browser would leave the page for the file.
    if (files.length) event.preventDefault();
    const recording = files.find(({ name }) => /\.sortie\b/i.test(name));
    if (!recording) return;
    event.stopImmediatePropagation();
    openFile(recording);
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", onDrop, { capture: true });
}

/** @param {string} name @param {string} match @param {HTMLProgressElement} progress @param {AbortSignal} signal */
async function download(name, match, progress, signal) {
  let bytes = new Uint8Array();
  let offset = 0;
  await request({ match }, { fetchRecording: { name } }, "recordingPart", ({ totalBytes, data }) => {
    signal.throwIfAborted();
    checkSize(Number(totalBytes));
    if (offset === 0) bytes = new Uint8Array(Number(totalBytes));
    for (const byte of data) bytes[offset++] = byte.charCodeAt(0);
    progress.value = offset / (bytes.length || 1);
    return data && offset < bytes.length ? { fetchRecording: { name, offset } } : undefined;
  });
  return bytes.subarray(0, offset);
}

/** @param {Record<string, string>} address It has a `replay`, a `url` or a `file`. @param {Page} page */
export function showRecording({ replay, match, url, file }, { show, showPrompt, showError }) {
  match ||= ANY_MATCH;
  // Safari lets a link be copied only straight after the click, so the server is asked now.
  void publicLink("");
  const home = () => button("Home", () => go({}));

  /** @param {string} name @param {(progress: HTMLProgressElement, signal: AbortSignal) => Promise<Uint8Array<ArrayBuffer>>} read */
  async function open(name, read) {
    const progress = el("progress");
    const signal = showPrompt([el("h2", {}, "Loading the recording…"), progress]);
    try {
      const recording = await Recording.open(name, await read(progress, signal));
      if (!signal.aborted)
        show((shown) => replayScreen(recording, { actions: [home()], linkTo: publicLink }, shown));
    } catch (error) {
      if (!signal.aborted) showError(match, error);
    }
  }

  const given = givenFile;
  if (replay) {
    void open(replay, (progress, signal) => download(replay, match, progress, signal));
  } else if (url) {
    const link = Object.assign(el("a"), { href: url });
    const openLink = () =>
      void open(link.pathname.split("/").pop() || link.host, (_, signal) => readLink(link, signal));
    if (link.origin === location.origin) return openLink();
    const question = el("p", {}, "This link is to a recording on another site: ", el("bdi", {}, url));
    showPrompt([question, el("div", "row", button("Open", openLink, "primary"), home())]);
  } else if (given?.name === file) {
    void open(file, () => readFile(given));
  } else {
    const need = el(
      "p",
      {},
      "This link needs the file ",
      el("bdi", {}, file),
      ", which is not on the server.",
    );
    showPrompt([need, recordingPicker(), el("div", "row", home())]).onabort = () => (asking = false);
    asking = true;
  }
}

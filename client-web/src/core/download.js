// Hands the user a file.
import { el } from "./dom.js";

/** The browser has begun to save it by then. */
const KEEP_MILLISECONDS = 60_000;

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
}

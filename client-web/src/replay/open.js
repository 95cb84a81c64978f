// Getting a recording's bytes from the user's disk or from a link.
import { el } from "../core/dom.js";

/** A recording of ten hours has 5 MB. */
const MAX_BYTES = 128 << 20;

/** Refuses more than a page should hold. @param {number} bytes */
export function checkSize(bytes) {
  if (bytes > MAX_BYTES) throw new Error(`The page opens recordings of at most ${MAX_BYTES >> 20} MiB.`);
}

/** @param {string} name */
export const stemOf = (name) => name.replace(/\.sortie$/i, "");

/** @param {File} file */
export async function readFile(file) {
  checkSize(file.size);
  const contents = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} has changed or moved, or is a folder. Open it again.`);
  });
  return new Uint8Array(contents);
}

/** @param {HTMLAnchorElement} link @param {AbortSignal} signal */
export async function readLink(link, signal) {
  if (link.origin !== location.origin && link.protocol !== "https:")
    throw new Error("A link to a recording on another site must start with https://.");
  const response = await fetch(link.href, { signal, credentials: "omit" }).catch(() => {
    throw new Error(
      `${link.host} cannot be reached, or does not let other sites read its files. Download the file, and drop it here.`,
    );
  });
  if (!response.ok) throw new Error(`${link.host} answers ${response.status} for ${link.pathname}.`);
  let size = 0;
  const chunks = [];
  const reader = (response.body ?? new Blob().stream()).getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    checkSize((size += chunk.value.length));
    chunks.push(chunk.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** @param {(file: File) => void} open */
export function filePicker(open) {
  const input = el("input", { type: "file", accept: ".sortie" });
  input.onchange = () => {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) open(file);
  };
  return input;
}

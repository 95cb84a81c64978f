// Missions from the user's disk, chosen or dropped anywhere on the page, and their upload.
import { button, el, field } from "../core/dom.js";

/** The server hangs up on more, and its reason might be lost. */
const MAX_UPLOAD_BYTES = 2 << 20;

/** @param {File} file @returns {Promise<{name: string, contents: string}>} */
async function encode(file) {
  const bytes = await file.arrayBuffer().catch(() => {
    // A browser may read a file only as it was when the user gave it.
    throw new Error(`${file.name} has changed or moved. Drop it here again.`);
  });
  return {
    name: file.name,
    contents: Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""),
  };
}

export class MissionFiles {
  /** Each mission's files, laid over one another, by their names joined. @type {Map<string, File[]>} */
  missions = new Map();
  /** @private */ list = el("div", "row");

  /** @param {(added?: string) => void} onChange @param {AbortSignal} signal */
  constructor(onChange, signal) {
    this.onChange = onChange;
    const input = el("input", { type: "file", multiple: true, accept: ".json,.sop" });
    input.onchange = () => {
      this.add([...(input.files ?? [])]);
      input.value = "";
    };
    this.element = el(
      "div",
      "drop",
      field("Or drop a .json or .sop mission anywhere on this page", input),
      this.list,
    );
    const onDrop = (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.add([...event.dataTransfer.files]);
      this.element.scrollIntoView({ block: "nearest" });
    };
    addEventListener("dragover", (event) => event.preventDefault(), { signal });
    addEventListener("drop", onDrop, { signal });
  }

  /** For each of the missions, the fields of a CreateMatch that give it: its files, or else its name.
   * @param {string[]} names */
  fieldsOf(names) {
    const bytes = names
      .flatMap((name) => this.missions.get(name) ?? [])
      .reduce((sum, { size }) => sum + size, 0);
    if (bytes > MAX_UPLOAD_BYTES) throw new Error("A match's missions may have at most 2 MiB.");
    return Promise.all(names.map((name) => this.upload(name)));
  }

  /** @private @param {string} mission */
  async upload(mission) {
    const files = this.missions.get(mission);
    return files ? { files: await Promise.all(files.map(encode)) } : { mission };
  }

  /** @private @param {File[]} files */
  add(files) {
    if (files.length === 0) return;
    const name = files.map((file) => file.name).join(" + ");
    this.missions.set(name, files);
    this.changed(name);
  }

  /** @private @param {string} [added] */
  changed(added) {
    const remove = (/** @type {string} */ name) =>
      button(`Remove ${name}`, () => {
        this.missions.delete(name);
        this.changed();
      });
    this.list.replaceChildren(...[...this.missions.keys()].map(remove));
    this.onChange(added);
  }
}

// The form that makes a match, from a built-in mission or from files dropped on the page.
import { el, field, messageOf, select, setText } from "../core/dom.js";
import { tabStore } from "../core/preferences.js";
import { ConnectionError, request, passwordKey } from "./connection.js";
import { go, linkTo } from "./links.js";
import { randomName } from "./player.js";

/** The server hangs up on more, and its reason might be lost. */
const MAX_UPLOAD_BYTES = 2 << 20;
const TICKS_A_MINUTE = 600;

export const matchName = () => randomName().toLowerCase().replace(" ", "-");

/** @param {File} file @returns {Promise<{name: string, contents: string}>} */
function upload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, contents: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/** @param {string} value @param {number} min @param {number} max */
const number = (value, min, max) =>
  el("input", { type: "number", value, min: String(min), max: String(max), required: true });

export class CreateForm {
  /** @private */
  inputs = {
    name: el("input", { value: matchName(), maxLength: 64, required: true, spellcheck: false }),
    mission: select("Mission", [
      ["", "Default"],
      ["dogfight", "Dogfight"],
      ["depot", "Depot"],
      ["armada", "Armada"],
    ]),
    rules: select("Rules", [
      ["fair", "Fair"],
      ["classic", "Classic"],
    ]),
    skill: select("Skill", [
      ["novice", "Novice"],
      ["veteran", "Veteran"],
      ["ace", "Ace"],
    ]),
    seats: number("4", 1, 64),
    bots: number("0", 0, 64),
    minutes: number("5", 0, 600),
    password: el("input", { type: "password", autocomplete: "new-password", placeholder: "None" }),
    token: el("input", { type: "password", autocomplete: "off" }),
    files: el("input", { type: "file", multiple: true, accept: ".json,.sop" }),
  };
  /** @private */ status = el("p", { className: "problem", role: "alert" });
  /** @private */ tokenField = field("The host's token for making matches", this.inputs.token);

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const { name, mission, rules, skill, seats, bots, minutes, password, files } = this.inputs;
    this.tokenField.hidden = true;
    this.element = el(
      "form",
      "panel create",
      el("h2", {}, "New match"),
      el("div", "row", field("Match name", name), field("Mission", mission), field("Rules", rules)),
      el(
        "div",
        "row",
        field("Seats", seats),
        field("Bots", bots),
        field("Skill", skill),
        field("Minutes", minutes),
      ),
      el("div", "drop", field("Or drop a .json or .sop mission anywhere on this page", files)),
      this.tokenField,
      this.status,
      el("div", "row", field("Password", password), el("button", {}, "Create")),
    );
    this.element.onsubmit = (event) => {
      event.preventDefault();
      void this.submit();
    };
    files.onchange = () => (mission.disabled = Boolean(files.files?.length));
    addEventListener("dragover", (event) => event.preventDefault(), { signal });
    addEventListener("drop", (event) => this.take(event), { signal });
  }

  /** Makes a match and goes to it, or says what is wrong. @param {string} match @param {() => Promise<object>} settings */
  async create(match, settings) {
    try {
      const hello = { match, createToken: this.inputs.token.value };
      const { warnings } = await request(hello, { createMatch: await settings() }, "matchCreated");
      if (warnings.length === 0) return go({ play: match });
      this.status.replaceChildren(
        warnings.join("\n"),
        "\n",
        el("a", { href: linkTo({ play: match }) }, "Fly it anyway"),
      );
    } catch (error) {
      setText(this.status, messageOf(error));
      if (error instanceof ConnectionError && error.code === "FORBIDDEN") this.tokenField.hidden = false;
    }
    this.status.scrollIntoView({ block: "nearest" });
  }

  /** @private @param {DragEvent} event */
  take(event) {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    this.inputs.files.files = event.dataTransfer.files;
    this.inputs.mission.disabled = true;
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** @private */
  submit() {
    const { name, mission, rules, skill, seats, bots, minutes, password } = this.inputs;
    const files = [...(this.inputs.files.files ?? [])];
    tabStore.set(passwordKey(name.value), password.value);
    return this.create(name.value, async () => {
      if (files.reduce((sum, { size }) => sum + size, 0) > MAX_UPLOAD_BYTES)
        throw new Error("A mission may have at most 2 MiB.");
      return {
        ...(files.length ? { files: await Promise.all(files.map(upload)) } : { mission: mission.value }),
        rules: rules.value,
        skill: skill.value,
        seats: seats.valueAsNumber,
        bots: bots.valueAsNumber,
        ticks: minutes.valueAsNumber * TICKS_A_MINUTE,
        pacing: "PACING_REALTIME",
        password: password.value,
      };
    });
  }
}

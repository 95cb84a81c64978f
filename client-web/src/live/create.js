// The form that makes a match.
import { el, field, form, limitBytes, messageOf, setText } from "../core/dom.js";
import { TICKS_A_MINUTE, TICKS_A_SECOND } from "../core/numbers.js";
import { tabStore } from "../core/preferences.js";
import { ConnectionError, passwordKey, request } from "./connection.js";
import { go, linkTo } from "./links.js";
import { QUICK_START } from "./match_screen.js";
import { randomName } from "./player.js";
import { SettingsFields, numberInput } from "./settings_fields.js";

const MAX_MATCH_NAME_BYTES = 64;
const PROTECTION = 3 * TICKS_A_SECOND;
const DEFAULTS = {
  ...{ mission: "", mode: "", goal: "", lives: -1, ticks: 5 * TICKS_A_MINUTE },
  ...{ rules: "fair", bots: 0, skill: "novice", fill: false, protection: PROTECTION },
};
const QUICK_MATCH = { seats: 4, bots: 0, fill: true, skill: "novice", ticks: 10 * TICKS_A_MINUTE };

const matchName = () => randomName().toLowerCase().replace(" ", "-");

export class CreateForm {
  /** @private */
  inputs = {
    name: el("input", {
      value: matchName(),
      required: true,
      pattern: ".*\\S.*",
      title: "More than spaces",
      spellcheck: false,
    }),
    seats: numberInput(4, 1, 64),
    password: el("input", { type: "password", autocomplete: "new-password", placeholder: "None" }),
    token: el("input", { type: "password", autocomplete: "off" }),
  };
  /** @private */ status = el("p", { className: "problem", role: "alert" });
  /** @private */ tokenField = field("The server's token for making matches", this.inputs.token);
  /** From a press until it has failed or the page has moved on. @private */ busy = false;

  /** @param {() => boolean} confirmName Says whether the user has a name to join under. @param {AbortSignal} signal */
  constructor(confirmName, signal) {
    const { name, seats, password } = this.inputs;
    this.confirmName = confirmName;
    /** @private */ this.settings = new SettingsFields(DEFAULTS, signal);
    this.tokenField.hidden = true;
    this.element = form(
      "panel create",
      () => void this.submit(),
      el("h2", {}, "New match"),
      el("div", "row", field("Match name", limitBytes(name, MAX_MATCH_NAME_BYTES)), field("Seats", seats)),
      ...this.settings.elements,
      this.tokenField,
      this.status,
      el("div", "row", field("Password", password), el("button", {}, "Create")),
    );
  }

  /** Makes a match of the form's mission against bots, which starts at once. */
  flyNow() {
    const match = matchName();
    return this.create(match, async () => {
      tabStore.set(QUICK_START, match);
      return { ...QUICK_MATCH, protection: PROTECTION, ...(await this.settings.firstMission()) };
    });
  }

  /** @private */
  submit() {
    const { name, seats, password } = this.inputs;
    const match = name.value.trim();
    tabStore.set(passwordKey(match), password.value);
    return this.create(match, async () => ({
      ...(await this.settings.read()),
      seats: seats.valueAsNumber,
      password: password.value,
    }));
  }

  /** Makes a match and goes to it, or says what is wrong.
   * @private @param {string} match @param {() => Promise<object>} settings */
  async create(match, settings) {
    if (this.busy || !this.confirmName()) return;
    this.busy = true;
    try {
      const hello = { match, createToken: this.inputs.token.value };
      const createMatch = { ...(await settings()), pacing: "PACING_REALTIME" };
      const { warnings } = await request(hello, { createMatch }, "matchCreated");
      if (warnings.length === 0) return go({ play: match });
      const anyway = el("a", { href: linkTo({ play: match }) }, "Fly it anyway");
      this.status.replaceChildren(warnings.join("\n"), "\n", anyway);
    } catch (error) {
      setText(this.status, messageOf(error));
      if (error instanceof ConnectionError && error.code === "FORBIDDEN") this.tokenField.hidden = false;
    }
    this.busy = false;
    this.status.scrollIntoView({ block: "nearest" });
  }
}

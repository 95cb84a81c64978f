// The inputs for a match's settings, which both its creator and its host fill in: one round or a playlist of them, and
// what holds for all.
import { button, el, field, select, setText } from "../core/dom.js";
import { TICKS_A_MINUTE, TICKS_A_SECOND } from "../core/numbers.js";
import { engine } from "../core/terms.js";
import { MissionFiles } from "./mission_files.js";

const MAX_ROUNDS = 32;
/** Of the built-in missions, by name. @type {Map<string, string>} */
const DESCRIPTIONS = new Map(Object.entries(engine.call("builtin_missions").descriptions));

/** What the inputs start with. An empty word, and negative lives, leave it to the mission or the server.
 * @typedef {{mission: string, mode: string, goal: string, lives: number, ticks: number}} Round
 * @typedef {Round & {rules: string, bots: number, skill: string, fill: boolean, protection: number}} Settings */

/** @param {number | ""} value @param {number} min @param {number} max */
export const numberInput = (value, min, max) =>
  el("input", {
    type: "number",
    value: String(value),
    min: String(min),
    max: String(max),
    required: value !== "",
  });

/** @param {string} word */
const capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {string} label @param {string} chosen @param {string[]} words */
function choice(label, chosen, words) {
  const all = words.includes(chosen) ? words : [chosen, ...words];
  const element = select(
    label,
    all.map((word) => [word, capitalised(word) || "Auto"]),
  );
  element.value = chosen;
  return element;
}

/** @param {Round} round */
function roundInputs({ mission, mode, goal, lives, ticks }) {
  return {
    mission: choice("Mission", mission, [...DESCRIPTIONS.keys()]),
    mode: choice("Mode", mode, ["teams", "free-for-all", "cooperative"]),
    goal: choice("Goal", goal, ["score", "targets", "survival"]),
    lives: Object.assign(numberInput(lives < 0 ? "" : lives, 0, 1000), {
      required: false,
      title: "0 is unlimited",
      placeholder: "Auto",
    }),
    minutes: Object.assign(numberInput(ticks / TICKS_A_MINUTE, 0, 600), {
      step: "any",
      title: "0 is no limit",
    }),
  };
}

/** @param {ReturnType<typeof roundInputs>} inputs @returns {Round} */
const roundOf = ({ mission, mode, goal, lives, minutes }) => ({
  mission: mission.value,
  mode: mode.value,
  goal: goal.value,
  lives: lives.value === "" ? -1 : lives.valueAsNumber,
  ticks: Math.round(minutes.valueAsNumber * TICKS_A_MINUTE),
});

export class SettingsFields {
  /** @private @type {ReturnType<typeof roundInputs>[]} */ rounds = [];
  /** @private */ list = el("div", "rounds");
  /** @private */ more = button("Add a round", () =>
    this.addRound(roundOf(this.rounds[this.rounds.length - 1])),
  );

  /** @param {Settings} initial @param {AbortSignal} signal */
  constructor(initial, signal) {
    /** @private */ this.files = new MissionFiles((added) => this.listMissions(added), signal);
    /** @private */
    this.common = {
      rules: choice("Rules", initial.rules, ["fair", "classic"]),
      bots: numberInput(initial.bots, 0, 64),
      skill: choice("Skill", initial.skill, ["novice", "veteran", "ace"]),
      fill: el("input", { type: "checkbox", checked: initial.fill }),
      protection: Object.assign(numberInput(initial.protection / TICKS_A_SECOND, 0, 60), {
        step: "any",
        title: "Seconds for which nothing hurts a new plane, unless it fires",
      }),
    };
    const { rules, bots, skill, fill, protection } = this.common;
    this.addRound(initial);
    this.elements = [
      this.list,
      el("div", "row", this.more),
      this.files.element,
      el(
        "div",
        "row",
        field("Rules", rules),
        field("Bots", bots),
        field("Skill", skill),
        field("Protection, in seconds", protection),
      ),
      el("label", {}, fill, "Bots fly the free seats"),
    ];
  }

  /** The first round's mission, as fields of a CreateMatch. */
  async firstMission() {
    return (await this.files.fieldsOf([this.rounds[0].mission.value]))[0];
  }

  /** As a CreateMatch. @returns {Promise<Record<string, unknown>>} */
  async read() {
    const { rules, bots, skill, fill, protection } = this.common;
    const rounds = this.rounds.map(roundOf);
    const missions = await this.files.fieldsOf(rounds.map(({ mission }) => mission));
    const playlist = rounds.map(({ mode, goal, lives, ticks }, index) => ({
      ...missions[index],
      ...{ mode, goal, ticks },
      ...(lives < 0 ? {} : { lives }),
    }));
    const common = {
      rules: rules.value,
      bots: bots.valueAsNumber,
      skill: skill.value,
      fill: fill.checked,
      protection: Math.round(protection.valueAsNumber * TICKS_A_SECOND),
    };
    return { ...common, ...(playlist.length > 1 ? { playlist } : playlist[0]) };
  }

  /** @private @param {Round} round */
  addRound(round) {
    this.rounds.push(roundInputs(round));
    this.listMissions();
    this.showRounds();
  }

  /** @private */
  showRounds() {
    const rows = this.rounds.map((round, index) => {
      const { mission, mode, goal, lives, minutes } = round;
      const description = el("small", "about-mission");
      const describe = () => setText(description, DESCRIPTIONS.get(mission.value) ?? "");
      mission.onchange = describe;
      describe();
      const remove = button(
        "Remove",
        () => {
          this.rounds.splice(index, 1);
          this.showRounds();
        },
        "quiet",
      );
      return el(
        "div",
        { className: "row", role: "group", ariaLabel: `Round ${index + 1}` },
        el("header", { hidden: this.rounds.length === 1 }, el("h3", {}, `Round ${index + 1}`), remove),
        ...[
          field("Mission", mission),
          field("Mode", mode),
          field("Goal", goal),
          field("Lives", lives),
          field("Minutes", minutes),
        ],
        description,
      );
    });
    this.list.replaceChildren(...rows);
    this.more.disabled = this.rounds.length === MAX_ROUNDS;
  }

  /** Offers the user's own missions in every round. @private @param {string} [added] The last round takes it. */
  listMissions(added) {
    const own = [...this.files.missions.keys()];
    for (const { mission } of this.rounds) {
      const chosen = mission.value;
      for (const option of mission.querySelectorAll(".own-mission")) option.remove();
      mission.append(...own.map((value) => el("option", { value, className: "own-mission" }, value)));
      mission.selectedIndex = Math.max(
        0,
        [...mission.options].findLastIndex(({ value }) => value === chosen),
      );
    }
    if (added) this.rounds[this.rounds.length - 1].mission.value = added;
    for (const { mission } of this.rounds) mission.dispatchEvent(new Event("change"));
  }
}

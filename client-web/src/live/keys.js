// The controls of a plane, and which of them are down. Keyboard, gamepad and touch each press them here.
import { TERMS } from "../core/terms.js";

/** @typedef {{held: number, forget: boolean}} KeyChange As client-web/wasm/entries/keys.h takes it. */

const BITS = TERMS.keys;

/** Each has its bit in an input, the codes of its keys, and its buttons on a standard gamepad. */
export const CONTROLS = {
  pullUp: {
    bit: BITS.pullUp,
    label: "Pull up",
    hint: "↑ W",
    codes: ["ArrowUp", "KeyW", "Comma"],
    buttons: [12],
  },
  pushDown: {
    bit: BITS.pushDown,
    label: "Push down",
    hint: "↓ S",
    codes: ["ArrowDown", "KeyS", "Slash"],
    buttons: [13],
  },
  faster: {
    bit: BITS.faster,
    label: "Faster",
    hint: "→ D",
    codes: ["ArrowRight", "KeyD", "KeyX"],
    buttons: [15, 7],
  },
  slower: {
    bit: BITS.slower,
    label: "Slower",
    hint: "← A",
    codes: ["ArrowLeft", "KeyA", "KeyZ"],
    buttons: [14, 6],
  },
  gun: { bit: BITS.gun, label: "Gun", hint: "Space", codes: ["Space"], buttons: [0] },
  bomb: { bit: BITS.bomb, label: "Bomb", hint: "B", codes: ["KeyB"], buttons: [1] },
  flip: { bit: BITS.flip, label: "Roll", hint: "F", codes: ["KeyF", "Period"], buttons: [2] },
  missile: { bit: BITS.missile, label: "Missile", hint: "V", codes: ["KeyV"], buttons: [5] },
  flare: { bit: BITS.flare, label: "Flare", hint: "C", codes: ["KeyC"], buttons: [4] },
  home: { bit: BITS.home, label: "Home", hint: "H", codes: ["KeyH"], buttons: [3] },
};
const { pullUp, pushDown, faster, slower, flip, home } = CONTROLS;
const STEERING = pullUp.bit | pushDown.bit | faster.bit | slower.bit | flip.bit;

export class Keys {
  /** The autopilot has the plane, until it lands or the player steers. */
  homing = false;
  /** @private @type {Map<string, number>} */ sources = new Map();
  /** As the engine was last told. @private */ reported = 0;

  /**
   * @param {() => boolean} enabled While it is false, as in a pause, nothing counts as pressed.
   * @param {(change: KeyChange) => void} onChange
   */
  constructor(enabled, onChange) {
    this.enabled = enabled;
    this.onChange = onChange;
  }

  get held() {
    return [...this.sources.values()].reduce((all, bits) => all | bits, 0);
  }

  /** @param {string} source A key, a finger or a gamepad. @param {number} bits All that it now holds. */
  hold(source, bits) {
    if (!this.enabled()) return this.sources.size ? this.releaseAll() : undefined;
    const pressed = bits & ~this.held;
    this.sources.set(source, bits);
    this.setHoming(pressed & home.bit ? !this.homing : this.homing && !(pressed & STEERING));
  }

  /** @param {boolean} homing */
  setHoming(homing) {
    this.homing = homing;
    this.report(false);
  }

  releaseAll() {
    this.sources.clear();
    this.report(true);
  }

  /** @private @param {boolean} forget */
  report(forget) {
    const held = (this.held & ~home.bit) | (this.homing ? home.bit : 0);
    if (forget || held !== this.reported) this.onChange({ held, forget });
    this.reported = held;
  }
}

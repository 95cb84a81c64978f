// The controls of a plane, and which of them are down. Keyboard, gamepad and touch each press them here.

/** Each has its bit in an input, the codes of its keys, and its buttons on a standard gamepad. */
export const CONTROLS = {
  pullUp: { bit: 4, label: "Pull up", hint: "↑ W", codes: ["ArrowUp", "KeyW", "Comma"], buttons: [12] },
  pushDown: { bit: 8, label: "Push down", hint: "↓ S", codes: ["ArrowDown", "KeyS", "Slash"], buttons: [13] },
  faster: { bit: 1, label: "Faster", hint: "→ D", codes: ["ArrowRight", "KeyD", "KeyX"], buttons: [15, 7] },
  slower: { bit: 2, label: "Slower", hint: "← A", codes: ["ArrowLeft", "KeyA", "KeyZ"], buttons: [14, 6] },
  gun: { bit: 32, label: "Gun", hint: "Space", codes: ["Space"], buttons: [0] },
  bomb: { bit: 256, label: "Bomb", hint: "B", codes: ["KeyB"], buttons: [1] },
  flip: { bit: 16, label: "Roll", hint: "F", codes: ["KeyF", "Period"], buttons: [2] },
  missile: { bit: 4096, label: "Missile", hint: "V", codes: ["KeyV"], buttons: [5] },
  flare: { bit: 8192, label: "Flare", hint: "C", codes: ["KeyC"], buttons: [4] },
  home: { bit: 512, label: "Home", hint: "H", codes: ["KeyH"], buttons: [3] },
};
const { pullUp, pushDown, faster, slower, flip, home } = CONTROLS;
const STEERING = pullUp.bit | pushDown.bit | faster.bit | slower.bit | flip.bit;

export class Keys {
  /** The autopilot has the plane, until it lands or the player steers. */
  homing = false;
  onPress = () => {};
  /** @private @type {Map<string, number>} */ sources = new Map();
  /** Pressed since they were last taken, so that a tap between two ticks is not lost.
   * @private */ fresh = 0;

  /** @param {() => boolean} enabled While it is false, as in a pause, nothing counts as pressed. */
  constructor(enabled) {
    this.enabled = enabled;
  }

  get held() {
    return [...this.sources.values()].reduce((all, bits) => all | bits, 0);
  }

  /** 1 is pulled back, and -1 pushed forward. */
  get pitch() {
    return Math.sign(this.held & pullUp.bit) - Math.sign(this.held & pushDown.bit);
  }

  /** @param {string} source A key, a finger or a gamepad. @param {number} bits All that it now holds. */
  hold(source, bits) {
    if (!this.enabled()) return this.releaseAll();
    const pressed = bits & ~this.held;
    this.sources.set(source, bits);
    if (!pressed) return;
    this.homing = pressed & home.bit ? !this.homing : this.homing && !(pressed & STEERING);
    this.fresh |= pressed & ~home.bit;
    this.onPress();
  }

  releaseAll() {
    this.sources.clear();
    this.fresh = 0;
  }

  /** One tick's input. A roll happens once for each press, however long that lasts. */
  take() {
    const { fresh } = this;
    this.fresh = 0;
    return (this.held & ~(flip.bit | home.bit)) | fresh | (this.homing ? home.bit : 0);
  }
}

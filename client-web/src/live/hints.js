// One line of advice at a time: how to take off, what to do once in the air, and how to get out of a stall.
import { el, setText } from "../core/dom.js";
import { CONTROLS } from "./keys.js";
/** @import { WorldView } from "../core/world_view.js" */

const HINT_TICKS = 50;

/** What to do in the air, a hint at a time. @type {((key: (name: keyof typeof CONTROLS) => string) => string)[]} */
const FLIGHT_HINTS = [
  (key) => `${key("pushDown")} levels off, ${key("gun")} fires and ${key("bomb")} bombs`,
  (key) => `To turn about, hold ${key("pullUp")} for half a loop, then tap ${key("flip")}`,
  (key) => `${key("home")} lands to refuel and rearm. The menu has a link for friends`,
];

/** What it says on the button or the first key. @param {keyof typeof CONTROLS} name */
function keyFor(name) {
  const { label, hint } = CONTROLS[name];
  return matchMedia("(pointer: coarse)").matches ? `“${label}”` : hint.split(" ")[0];
}

export class Hints {
  element = el("div", "hint");
  /** Since the nose first came up. @private */ ticksFlown = 0;

  /** Once a tick. @param {WorldView} world @param {number} seat @param {boolean} homing */
  update(world, seat, homing) {
    const plane = world.planeOf(seat);
    const flying = plane?.status === "flying" && !world.seats[seat].parked;
    if (flying && (this.ticksFlown > 0 || plane.vy > 0)) this.ticksFlown++;
    setText(this.element, plane ? this.hintFor(plane.status, flying, homing) : "");
  }

  /** @private @param {string} status @param {boolean} flying @param {boolean} homing */
  hintFor(status, flying, homing) {
    if (homing) return "The autopilot is flying you home";
    if (status.endsWith("stalled")) return "Point the nose straight down, then pull out";
    if (this.ticksFlown === 0 && status === "flying")
      return `Hold ${keyFor("faster")} for speed, then tap ${keyFor("pullUp")} to lift off`;
    return (flying && FLIGHT_HINTS[Math.floor(this.ticksFlown / HINT_TICKS)]?.(keyFor)) || "";
  }
}

// The keyboard, gamepads and the touch screen.
import { el, everyFrame, isBrowserKey } from "../core/dom.js";
import { CONTROLS } from "./keys.js";
/** @import { Keys } from "./keys.js" */

const DEAD_ZONE = 0.5;

/** @param {Keys} keys @param {AbortSignal} signal */
export function readKeyboard(keys, signal) {
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const control = Object.values(CONTROLS).find(({ codes }) => codes.includes(event.code));
    if (!control || !keys.enabled() || isBrowserKey(event)) return;
    event.preventDefault();
    keys.hold(event.code, control.bit);
  };
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", ({ code }) => keys.hold(code, 0), { signal });
  addEventListener("blur", () => keys.releaseAll(), { signal });
}

/** The keys and what they do. @param {{label: string, hint: string}[]} more */
export function controlsList(...more) {
  const entries = [...Object.values(CONTROLS), ...more];
  return el("ul", "legend", ...entries.map(({ label, hint }) => el("li", {}, el("kbd", {}, hint), label)));
}

/** As in a cockpit, the stick is pulled back to climb. @param {Gamepad} pad */
function bitsOf({ buttons, axes }) {
  const stick = axes[1] > DEAD_ZONE ? CONTROLS.pullUp.bit : axes[1] < -DEAD_ZONE ? CONTROLS.pushDown.bit : 0;
  return Object.values(CONTROLS)
    .filter((control) => control.buttons.some((index) => buttons[index]?.pressed))
    .reduce((bits, { bit }) => bits | bit, stick);
}

/** @param {Keys} keys @param {AbortSignal} signal */
export function readGamepads(keys, signal) {
  // Some browsers have no gamepads on plain HTTP.
  if (!navigator.getGamepads) return;
  everyFrame(signal, () => {
    keys.hold(
      "gamepads",
      navigator.getGamepads().reduce((bits, pad) => bits | (pad ? bitsOf(pad) : 0), 0),
    );
  });
}

/** Buttons for two thumbs, which may slide from one to the next. The style sheet shows them on touch screens only.
 * @param {Keys} keys */
export function touchControls(keys) {
  const buttons = new Map(
    Object.entries(CONTROLS).map(([name, { label, bit }]) => [
      el("div", { className: `key ${name}`, role: "button" }, label),
      bit,
    ]),
  );
  const all = [...buttons.keys()];
  const element = el(
    "div",
    "touch",
    el("div", "stick", ...all.slice(0, 4)),
    el("div", "triggers", ...all.slice(4)),
  );
  /** @param {PointerEvent} event */
  const track = ({ pointerId, clientX, clientY, buttons: down }) => {
    const under = down ? document.elementFromPoint(clientX, clientY) : null;
    keys.hold(`finger ${pointerId}`, under instanceof HTMLDivElement ? (buttons.get(under) ?? 0) : 0);
    for (const [button, bit] of buttons) button.classList.toggle("down", (keys.held & bit) !== 0);
  };
  element.onpointerdown = element.onpointermove = element.onpointerup = element.onpointercancel = track;
  element.oncontextmenu = (event) => event.preventDefault();
  return element;
}

// Timers that keep time in a hidden tab. A browser slows a hidden page's own to one a minute, but not a worker's.

const SCRIPT = "live/timer_worker.js";
// The content security policy lets only a trusted type name a script, in the browsers that have such types.
const policy = Reflect.get(window, "trustedTypes")?.createPolicy("timer", { createScriptURL: () => SCRIPT });
const worker = new Worker(policy?.createScriptURL("") ?? SCRIPT);

/** @type {Map<number, () => void>} */
const pending = new Map();
let lastId = 0;

worker.onmessage = (/** @type {MessageEvent<number>} */ { data: id }) => {
  const callback = pending.get(id);
  pending.delete(id);
  callback?.();
};

/** Calls one function later. Setting it again replaces the call. */
export class Timer {
  /** @private */ id = 0;

  /** @param {number} milliseconds @param {() => void} callback */
  set(milliseconds, callback) {
    this.clear();
    this.id = ++lastId;
    pending.set(this.id, callback);
    worker.postMessage({ id: this.id, milliseconds });
  }

  clear() {
    pending.delete(this.id);
  }
}

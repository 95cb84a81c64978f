// Builds elements. Strings become text nodes, so nothing that a player or a mission says is ever markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} [properties] A string is the class.
 * @param {(Node | string)[]} children
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  element.append(...children);
  return element;
}

/** @param {string} label @param {() => void} onclick @param {string} [className] */
export function button(label, onclick, className = "") {
  return el("button", { type: "button", className, onclick }, label);
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return el("label", "field", el("span", {}, label), control);
}

/** @param {string} ariaLabel @param {[value: string, label: string][]} options */
export function select(ariaLabel, options) {
  return el("select", { ariaLabel }, ...options.map(([value, label]) => el("option", { value }, label)));
}

/** Isolated, so that a right-to-left name cannot rearrange its sentence. @param {string} text @param {string} colour */
export function colouredText(text, colour) {
  const element = el("bdi", {}, text);
  element.style.color = colour;
  return element;
}

/** Leaves the layout alone if nothing changed. @param {HTMLElement} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const ctx = canvas.getContext("2d");
  if (!ctx) throw new Error("this browser cannot draw on a canvas");
  return ctx;
}

/** Gives a canvas one pixel for each of the display's. @param {HTMLCanvasElement} canvas */
export function fitToDisplay(canvas) {
  const { width, height } = canvas.getBoundingClientRect();
  const wanted = [width, height].map((length) => Math.max(1, Math.round(length * devicePixelRatio)));
  if (canvas.width !== wanted[0] || canvas.height !== wanted[1]) [canvas.width, canvas.height] = wanted;
}

/** @param {AbortSignal} signal @param {(now: number) => void} draw */
export function everyFrame(signal, draw) {
  const frame = () => {
    if (signal.aborted) return;
    requestAnimationFrame(frame);
    draw(performance.now());
  };
  requestAnimationFrame(frame);
}

/** Whether a key is the browser's or a form's, and so not the game's. @param {KeyboardEvent} event */
export function isBrowserKey(event) {
  const { target } = event;
  const typing =
    target instanceof HTMLInputElement && !target.readOnly && !["range", "checkbox"].includes(target.type);
  return typing || target instanceof HTMLSelectElement || event.ctrlKey || event.metaKey || event.altKey;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

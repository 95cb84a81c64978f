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

/** Says which thing an element stands for, so that `setChildren` never takes it for another's.
 * @template {HTMLElement} Element @param {string | number} key @param {Element} element */
export function keyed(key, element) {
  element.dataset.key = String(key);
  return element;
}

/**
 * Like replaceChildren, but keeps each old child that equals a new one, and updates in place one that has the same
 * key. A press is only a click if its element outlasts it, and focus goes with the element too. What is kept keeps
 * its handlers, so they may depend only on what the element shows, and on its key.
 * @param {Element} parent @param {Node[]} children
 */
export function setChildren(parent, ...children) {
  const spare = new Set(parent.childNodes);
  const wanted = children.map((fresh) => {
    const old = [...spare].find((each) => each.isEqualNode(fresh) || hasSameKey(each, fresh));
    if (!old) return fresh;
    spare.delete(old);
    if (old instanceof Element && !old.isEqualNode(fresh)) setChildren(old, ...fresh.childNodes);
    return old;
  });
  for (const old of spare) old.remove();
  wanted.forEach((child, index) => {
    if (parent.childNodes[index] !== child) parent.insertBefore(child, parent.childNodes[index] ?? null);
  });
}

/** And the same attributes. @param {Node} one @param {Node} other */
const hasSameKey = (one, other) =>
  one instanceof HTMLElement && "key" in one.dataset && one.cloneNode().isEqualNode(other.cloneNode());

/** Makes text that the server would cut invalid, and says so as it is typed.
 * @param {HTMLInputElement} input @param {number} most Bytes of UTF-8. */
export function limitBytes(input, most) {
  input.addEventListener("input", () => {
    const { read } = new TextEncoder().encodeInto(input.value, new Uint8Array(most));
    const excess = [...input.value.slice(read)].length;
    input.setCustomValidity(
      excess ? `Too long by ${excess} ${excess > 1 ? "characters" : "character"}.` : "",
    );
    if (excess) input.reportValidity();
  });
  return input;
}

/** @param {string} className @param {() => void} submit Called once its inputs are valid. @param {(Node | string)[]} children */
export function form(className, submit, ...children) {
  const element = el("form", className, ...children);
  element.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return element;
}

/** A name, and then numbers, in each row.
 * @param {string} ariaLabel @param {string[]} heads
 * @param {{name: (Node | string)[], figures: (number | string)[], own: boolean}[]} rows */
export function figuresTable(ariaLabel, heads, rows) {
  const cell = (/** @type {number | string} */ figure) => el("td", {}, figure.toLocaleString("en"));
  return el(
    "table",
    { className: "figures", ariaLabel },
    el("tr", {}, ...heads.map((head) => el("th", {}, head))),
    ...rows.map(({ name, figures, own }) =>
      el("tr", own ? "own" : "", el("td", {}, ...name), ...figures.map(cell)),
    ),
  );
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
  return (
    isTyping(event) ||
    event.target instanceof HTMLSelectElement ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey
  );
}

/** @param {KeyboardEvent} event */
export function isTyping({ target }) {
  return (
    target instanceof HTMLInputElement && !target.readOnly && !["range", "checkbox"].includes(target.type)
  );
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

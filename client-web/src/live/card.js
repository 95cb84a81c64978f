// What the cards that are laid over a match share: a heading and a row of actions, which stay in sight, with a body
// that scrolls between them.
import { el } from "../core/dom.js";

/**
 * @typedef {object} Card
 * @property {HTMLElement} element
 * @property {() => void} [update] Called whenever the session changes.
 * @property {() => void} [cancel] What Escape does.
 */

/** @param {HTMLElement[]} heading @param {HTMLElement[]} body @param {HTMLElement} actions */
export function cardElement(heading, body, actions) {
  actions.classList.add("row");
  return el("section", "card panel", el("header", {}, ...heading), el("div", "body", ...body), actions);
}

/** @param {string} title @param {string} text @param {HTMLElement[]} actions */
export const messageCard = (title, text, ...actions) =>
  cardElement([el("h2", {}, title)], [el("p", {}, text)], el("footer", {}, ...actions));

// The line in which a player or spectator types what to say.
import { button, el, isSpokenFor } from "../core/dom.js";

/**
 * Adds the line to `talk`, and returns the button that opens it, as T does.
 * @param {HTMLElement} talk @param {(text: string) => void} say @param {AbortSignal} signal
 */
export function chatButton(talk, say, signal) {
  const input = el("input", { ariaLabel: "Say", placeholder: "Say something", maxLength: 256, hidden: true });
  const show = (/** @type {boolean} */ open) => {
    input.hidden = !open;
    talk.classList.toggle("open", open);
    if (open) input.focus();
  };
  input.onblur = () => show(false);
  input.onkeydown = ({ key, isComposing }) => {
    if (isComposing || (key !== "Enter" && key !== "Escape")) return;
    if (key === "Enter") say(input.value);
    input.value = "";
    input.blur();
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.code !== "KeyT" || isSpokenFor(event)) return;
    event.preventDefault();
    show(true);
  };
  addEventListener("keydown", onKey, { signal });
  talk.append(input);
  return button("Chat", () => show(true));
}

// The line in which a player or spectator types what to say.
import { button, el, isBrowserKey } from "../core/dom.js";

/**
 * Adds the line to `chatBox`, and returns the button that opens it, as T does.
 * @param {HTMLElement} chatBox @param {(text: string) => void} say @param {AbortSignal} signal
 */
export function chatButton(chatBox, say, signal) {
  const input = el("input", { ariaLabel: "Say", placeholder: "Say something", maxLength: 256, hidden: true });
  const show = (/** @type {boolean} */ open) => {
    input.hidden = !open;
    chatBox.classList.toggle("open", open);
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
    if (event.code !== "KeyT" || isBrowserKey(event)) return;
    event.preventDefault();
    show(true);
  };
  addEventListener("keydown", onKey, { signal });
  chatBox.append(input);
  return button("Chat", () => show(true));
}

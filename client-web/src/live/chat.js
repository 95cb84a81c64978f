// The line in which a player or spectator types what to say. The style sheet shows it beside a card, or while it has
// the focus.
import { button, el, form, isBrowserKey, limitBytes } from "../core/dom.js";
import { TERMS } from "../core/terms.js";

export class ChatInput {
  /** @private */
  input = limitBytes(
    el("input", { ariaLabel: "Say", placeholder: "Say something", enterKeyHint: "send" }),
    TERMS.maxChatBytes,
  );
  /** @private */ spectatorsOnly = el("input", { type: "checkbox" });
  /** @private */ audience = el(
    "label",
    { onmousedown: (event) => event.preventDefault() },
    this.spectatorsOnly,
    "Spectators only",
  );
  /** Opens it, as T does. */
  button = button("Chat", () => this.input.focus(), "open-chat");

  /** @param {(say: {text: string, spectatorsOnly: boolean}) => void} say @param {AbortSignal} signal */
  constructor(say, signal) {
    const { input } = this;
    const send = () => {
      if (input.value.trim()) say({ text: input.value, spectatorsOnly: this.spectatorsOnly.checked });
      input.value = "";
      // In flight the keys go back to the plane.
      if (!input.closest(".with-card")) input.blur();
    };
    this.element = form("", send, input, this.audience);
    input.onkeydown = ({ key, isComposing }) => {
      if (key === "Escape" && !isComposing) input.blur();
    };
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      if (event.code !== "KeyT" || isBrowserKey(event)) return;
      event.preventDefault();
      input.focus();
    };
    addEventListener("keydown", onKey, { signal });
  }

  /** @param {boolean} spectating */
  setSpectating(spectating) {
    this.audience.hidden = !spectating;
    this.spectatorsOnly.checked &&= spectating;
  }
}

// Loads the page, which waits for its engine, and says why if it cannot.
import { el, messageOf } from "../core/dom.js";

document.body.replaceChildren(el("p", "card panel", "Loading…"));
await import("./main.js").catch((error) => {
  const text = `Sortie cannot start: ${messageOf(error)}. It needs WebAssembly. Reload to try again.`;
  document.body.replaceChildren(el("p", { className: "card panel", role: "alert" }, text));
});

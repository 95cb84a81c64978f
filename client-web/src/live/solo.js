// Starts the page that `sortie play --solo --html` writes.
import { embedded } from "../core/embedded.js";
import { engine } from "../core/terms.js";
import { SoloScreen } from "./solo_screen.js";

const mode = new TextDecoder().decode(await embedded("contents"));
document.title = "Solo · Sortie";
document.body.replaceChildren(
  new SoloScreen(engine, new AbortController().signal, { player: "player", mode }).element,
);

// Starts the page that `sortie play --html` writes.
import { embedded } from "../core/embedded.js";
import { engine } from "../core/terms.js";
import { PracticeScreen } from "./practice_screen.js";

const opening = await embedded("contents");

function newGame() {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  return engine.call("start_practice", { seed, started: Math.floor(Date.now() / 1000) }, opening);
}

const { tickRate } = newGame();
document.title = "Practice · Sortie";
document.body.replaceChildren(
  new PracticeScreen(engine, new AbortController().signal, { tickRate, restart: newGame }).element,
);

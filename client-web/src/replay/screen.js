// An open recording's screen: the viewer, or a flight that has taken over from it.
import { button, el } from "../core/dom.js";
import { PracticeScreen } from "../live/practice_screen.js";
import { playerName } from "../live/player.js";
import { placeInAddress } from "./address.js";
import { Viewer } from "./viewer.js";
/** @import { Place } from "./address.js" */
/** @import { Recording } from "./recording.js" */
/** @import { TakeOver } from "./take_over.js" */
/** @import { Surroundings } from "./viewer.js" */

/** It opens where the address says.
 * @param {Recording} recording @param {Omit<Surroundings, "takeOver">} surroundings @param {AbortSignal} signal */
export function replayScreen(recording, surroundings, signal) {
  const element = el("div", "replay");
  let shown = new AbortController();
  signal.addEventListener("abort", () => shown.abort());

  /** @param {(signal: AbortSignal) => HTMLElement} make */
  function show(make) {
    shown.abort();
    shown = new AbortController();
    element.replaceChildren(make(shown.signal));
  }

  /** @param {Place} place */
  function watch(place) {
    show((viewing) => new Viewer(recording, place, { ...surroundings, takeOver }, viewing).element);
  }

  /** @param {TakeOver} choice */
  function takeOver(choice) {
    const start = () => recording.engine.call("take_over", { ...choice, name: playerName() });
    start();
    const back = button("Back to the replay", () => watch({ tick: choice.tick, seat: choice.seat }));
    const options = { title: "Take over", restart: start, actions: [back] };
    show((flying) => new PracticeScreen(recording.engine, flying, options).element);
  }

  watch(placeInAddress());
  return element;
}

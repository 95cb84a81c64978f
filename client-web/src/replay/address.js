// The part of the page's address that says where a viewer is: "tick=4120&seat=2&event=4119:3". The rest of it, which
// says what is open, is left alone.
import { NO_SEAT } from "../core/messages.js";
import { idText } from "./event_list.js";
/** @import { EventId } from "./event_search.js" */

/** @typedef {{tick?: number, seat?: number, event?: EventId, from?: number}} Place With `from` it plays on. */

/** Safari allows a hundred changes in 30 seconds. */
const UPDATE_MILLISECONDS = 500;

const parameters = () => new URLSearchParams(location.hash.slice(1));

/** Whatever makes no sense is left out. @returns {Place} */
export function placeInAddress() {
  const { tick, seat, from, event = "" } = Object.fromEntries(parameters());
  const numberIn = (text = "") => (/^\d{1,9}$/.test(text) ? Number(text) : undefined);
  const [eventTick, index] = event.split(":").map((part) => numberIn(part));
  return {
    ...{ tick: numberIn(tick), seat: numberIn(seat), from: numberIn(from) },
    event: eventTick === undefined || index === undefined ? undefined : { tick: eventTick, index },
  };
}

/** The fragment of the present address, at that place. @param {Place} place */
export function fragmentAt({ tick, seat = NO_SEAT, event }) {
  const all = parameters();
  for (const key of ["from", "tick", "seat", "event"]) all.delete(key);
  all.set("tick", String(tick));
  if (seat !== NO_SEAT) all.set("seat", String(seat));
  return `#${all}${event ? `&event=${idText(event)}` : ""}`;
}

/** Keeps the address up to date, and adds nothing to the history. @param {() => Place} place @param {AbortSignal} signal */
export function followInAddress(place, signal) {
  let written = location.hash;
  const timer = setInterval(() => {
    // An address that the user has just given is about to be followed.
    if (location.hash !== written || fragmentAt(place()) === written) return;
    history.replaceState(null, "", fragmentAt(place()));
    written = location.hash;
  }, UPDATE_MILLISECONDS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

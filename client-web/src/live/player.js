// Who this browser's user is: a secret that only this server is told, and a name.
import { el, limitBytes } from "../core/dom.js";
import { localStore } from "../core/preferences.js";
import { TERMS } from "../core/terms.js";

const WORDS = [
  "Kestrel",
  "Osprey",
  "Merlin",
  "Harrier",
  "Swift",
  "Heron",
  "Plover",
  "Curlew",
  "Petrel",
  "Shrike",
];

/** Such as "Osprey 42". */
export function randomName() {
  const [word, number] = crypto.getRandomValues(new Uint32Array(2));
  return `${WORDS[word % WORDS.length]} ${10 + (number % 90)}`;
}

function makeSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  const made = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  localStore.set("secret", made);
  return made;
}

/** A browser keeps each site's storage apart, so each server gets its own. */
export const secret = localStore.get("secret") || makeSecret();

let chosenName = localStore.get("name");
const suggestedName = randomName();

/** Whether the user has given a name, or accepted the one that was suggested. */
export const isNamed = () => chosenName !== "";

export const playerName = () => chosenName || suggestedName;

/** @param {string} name */
export function keepName(name) {
  chosenName = name.trim() || suggestedName;
  localStore.set("name", chosenName);
}

export const nameInput = () =>
  limitBytes(el("input", { value: playerName(), spellcheck: false }), TERMS.maxNameBytes);

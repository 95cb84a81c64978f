// The name under which this browser's user flies.
import { el } from "../core/dom.js";
import { localStore } from "../core/preferences.js";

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

let name = localStore.get("name");

export const isNamed = () => name !== "";

/** @param {string} chosen */
function rename(chosen) {
  name = chosen.trim() || randomName();
  localStore.set("name", name);
}

export function playerName() {
  if (!isNamed()) rename("");
  return name;
}

export function nameInput() {
  const input = el("input", {
    value: playerName(),
    maxLength: 32,
    spellcheck: false,
    oninput: () => rename(input.value),
  });
  return input;
}

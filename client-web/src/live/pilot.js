// The name under which this browser's user flies.
import { el } from "../core/dom.js";
import { lasting } from "../core/preferences.js";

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
export function callSign() {
  const [word, number] = crypto.getRandomValues(new Uint32Array(2));
  return `${WORDS[word % WORDS.length]} ${10 + (number % 90)}`;
}

let name = lasting.get("name");

export const isNamed = () => name !== "";

/** @param {string} chosen */
function rename(chosen) {
  name = chosen.trim() || callSign();
  lasting.set("name", name);
}

export function pilotName() {
  if (!isNamed()) rename("");
  return name;
}

export function nameInput() {
  const input = el("input", {
    value: pilotName(),
    maxLength: 32,
    spellcheck: false,
    oninput: () => rename(input.value),
  });
  return input;
}

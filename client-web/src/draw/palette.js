// The colours of sides, seats and neutral things: a sprite's main colour and its second.
import { NO_SEAT } from "../core/messages.js";
/** @import { Team, Thing } from "../core/messages.js" */
/** @import { WorldView } from "../core/world_view.js" */

/** @typedef {[main: string, second: string]} Livery */

/** @type {Livery[]} */
const LIVERIES = [
  ["#35d0e6", "#f4efd3"],
  ["#ff5468", "#ffd166"],
  ["#8fe04a", "#f4efd3"],
  ["#d98bff", "#ffe3f4"],
  ["#ffb03a", "#fff2c9"],
  ["#7c9dff", "#ffd166"],
  ["#ff8fc2", "#d5fff2"],
  ["#3fe0a8", "#ffb38a"],
];
/** @type {Record<string, Livery | undefined>} */
const NEUTRAL = {
  ox: ["#b9794a", "#f1dcc0"],
  bird: ["#f4efd3", "#f4efd3"],
  flock: ["#f4efd3", "#f4efd3"],
  prop: ["#c3c8d6", "#ff9b42"],
};
/** @type {Livery} */
const PLAIN = ["#c3c8d6", "#868ca6"];
/** @type {Livery} */
const RUINED = ["#9a8790", "#6d5d68"];
/** @type {Livery} */
const BURNING = ["#ffb03a", "#ff5d2e"];

export const FIRE = ["#fffbe0", "#ffe066", "#ffa531", "#f2542d", "#8f2d3a", "#4a3a4f"];
export const SMOKE = "#3b3148";
export const INK = "#12122b";

/** @param {Team} team */
export const colourOfTeam = ({ colour }) => `#${colour.toString(16).padStart(6, "0")}`;

/** @param {WorldView} world @param {number} side From 1. @returns {Livery} */
export function liveryOfSide(world, side) {
  const livery = LIVERIES[(side - 1) % LIVERIES.length] ?? PLAIN;
  const team = world.teams.find((each) => each.team === side);
  return team ? [colourOfTeam(team), livery[1]] : livery;
}

/** @param {WorldView} world @param {{side: number}} zone @param {boolean} lit */
export function colourOfZone(world, { side }, lit) {
  if (side > 0) return liveryOfSide(world, side)[0];
  return lit ? FIRE[1] : PLAIN[0];
}

/** @param {WorldView} world @param {number} seat */
export function liveryOfSeat(world, seat) {
  if (world.mission.game.mode === "MODE_FREE_FOR_ALL") return LIVERIES[seat % LIVERIES.length] ?? PLAIN;
  return liveryOfSide(world, world.planeOf(seat)?.side ?? 1);
}

/** @param {WorldView} world @param {Thing} thing @returns {Livery} */
export function liveryOf(world, { category, status, side, seat }) {
  if (category === "debris" || category === "flare") return BURNING;
  if ((status === "wreck" && category !== "ox") || status === "crashed") return RUINED;
  if (seat !== NO_SEAT && status !== "carried") return liveryOfSeat(world, seat);
  return side > 0 ? liveryOfSide(world, side) : (NEUTRAL[category] ?? PLAIN);
}

// The parts of proto/sortie/v1 that the page reads. Protobuf's JSON leaves out whatever is zero or empty, so each
// shape here is both a type and the defaults that `withDefaults` fills in. A list shows the shape of its items.

/** An optional seat that is not there. */
export const NO_SEAT = /** @type {number} */ (-1);

const POINT = { x: 0, y: 0 };
const THING = {
  ...{ id: 0, kind: "", category: "", status: "", side: 0, seat: NO_SEAT, ...POINT, vx: 0, vy: 0, angle: 0 },
  ...{ health: 0, sprite: 0, frame: 0, transform: 0, width: 0, height: 0 },
};
const SEAT = {
  ...{
    seat: 0,
    plane: 0,
    team: 0,
    homeX: 0,
    homeY: 0,
    parked: false,
    inverted: false,
    speed: 0,
    throttle: 0,
  },
  ...{ fuel: 0, rounds: 0, bombs: 0, missiles: 0, flares: 0, score: 0, kills: 0, deaths: 0 },
};
const VIEW = {
  things: [THING],
  gone: [0],
  seats: [SEAT],
  ground: [{ x: 0, heights: [0] }],
  brokenWalls: [0],
  capacities: [{ throttle: 0, fuel: 0, rounds: 0, bombs: 0, missiles: 0, flares: 0, health: 0 }],
};
const EVENT = {
  ...{ tick: 0, index: 0, type: "", ...POINT, thing: 0, kind: "", seat: NO_SEAT, other: 0, otherKind: "" },
  ...{
    blame: [0],
    causes: [{ tick: 0, index: 0 }],
    amount: 0,
    number: 0,
    explosion: "",
    style: "",
    frame: 0,
  },
};
const LAYOUT = {
  event: 0,
  frames: [
    { startMilliseconds: 0, endMilliseconds: 0, cellSize: 0, cells: [{ ...POINT, colour: "", glyph: "" }] },
  ],
  puffs: [{ startMilliseconds: 0, frameMilliseconds: 0, radius: 0, poses: [{ ...POINT, rotation: 0 }] }],
};
const TICK = { tick: 0, events: [EVENT], changes: VIEW, explosions: [LAYOUT], sentences: [""], news: [0] };
const MISSION = {
  ...{ name: "", description: "", ground: [0], sky: 0, height: 0, windX: 0, windY: 0 },
  game: { mode: "MODE_FREE_FOR_ALL", timeLimit: 0, missiles: false },
  pools: [{ left: 0, right: 0, surface: "SURFACE_WATER" }],
  walls: [{ x1: 0, y1: 0, x2: 0, y2: 0, breakable: false }],
  sprites: [{ name: "", frames: [{ rows: [""] }] }],
  kinds: [{ name: "", category: "CATEGORY_PLANE", sprite: "", frame: 0, health: 0 }],
  explosions: [
    { name: "", blast: { shape: "SHAPE_SQUARE" }, fireball: { tile: 0, width: 0, height: 0, ticks: 0 } },
  ],
};
const KEYFRAME = { tick: 0, setup: { mission: MISSION, berths: [{ side: 0 }] }, view: VIEW };
const MEMBER = { id: "", name: "", seat: NO_SEAT, waiting: false, muted: false, away: false };
const TEAM = { team: 0, name: "", colour: 0, emblem: "" };
const ROSTER = {
  ...{
    match: "",
    phase: "",
    pacing: "",
    tickRate: 0,
    mission: "",
    rules: "",
    mode: "",
    goal: "",
    timeLimit: 0,
  },
  ...{ locked: false, closed: false, paused: false, fill: false, host: "", countdown: -1, round: 0 },
  places: [
    {
      occupant: "OCCUPANT_NOBODY",
      name: "",
      id: "",
      team: 0,
      ready: false,
      lateTicks: 0,
      wantsSeat: NO_SEAT,
    },
  ],
  members: [MEMBER],
  teams: [TEAM],
  playlist: [""],
  settings: { mission: "", goal: "", lives: -1, bots: 0, skill: "" },
};
// A 64-bit number comes as a string.
const PLAYER = {
  ...{ name: "", id: "", bot: false, team: 0, seat: NO_SEAT, winner: false },
  ...{ score: "0", kills: 0, deaths: 0, ticks: 0, shotsFired: 0, shotsHit: 0 },
};
const SCOREBOARD = { summary: "", players: [PLAYER], teams: [{ team: 0, name: "", score: "0" }] };
const LEAGUE = {
  matches: 0,
  players: [{ name: "", id: "", bot: false, matches: 0, wins: 0, score: "0", kills: "0", deaths: "0" }],
};
const RECORDING = {
  name: "",
  match: "",
  mission: "",
  started: "0",
  ticks: 0,
  players: [PLAYER],
  summary: "",
  isPrivate: false,
};
const SAID = { seat: NO_SEAT, name: "", text: "", spectatorsOnly: false };
const SIGHT = { fromX: 0, fromY: 0, toX: 0, toY: 0, clear: false };
const FRAME = { tick: TICK, sentences: [""], sights: [SIGHT], chat: [SAID], names: [""] };

export const BODIES = {
  welcome: { matchId: "", seat: NO_SEAT, id: "" },
  roster: ROSTER,
  keyframe: KEYFRAME,
  tick: TICK,
  preview: { tick: 0, view: VIEW },
  scores: SCOREBOARD,
  finish: { ticks: 0, hash: "0", reason: "", recording: "", scoreboard: SCOREBOARD, standings: LEAGUE },
  orderDone: { text: "", refused: false, bans: [{ id: "", name: "" }] },
  notice: { text: "" },
  said: SAID,
  pong: { stamp: "0" },
  error: { code: "", message: "" },
  matchList: { matches: [ROSTER] },
  matchCreated: { match: ROSTER, warnings: [""] },
  recordingPage: { recordings: [RECORDING], next: "" },
  leaderboard: LEAGUE,
  frame: FRAME,
  recordingPart: { totalBytes: "0", data: "" },
};

/** @typedef {typeof BODIES} Bodies */
/** @typedef {typeof MEMBER} Member */
/** @typedef {typeof TEAM} Team */
/** @typedef {typeof POINT} Point */
/** @typedef {typeof THING} Thing */
/** @typedef {typeof SEAT} Seat */
/** @typedef {typeof VIEW} View */
/** @typedef {typeof EVENT} GameEvent */
/** @typedef {typeof LAYOUT} Layout */
/** @typedef {typeof MISSION} Mission */
/** @typedef {Bodies["frame"]} Frame */

/**
 * @template Shape
 * @param {Shape} shape
 * @param {any} json
 * @returns {Shape}
 */
export function withDefaults(shape, json) {
  if (typeof shape !== "object") return json ?? shape;
  if (Array.isArray(shape))
    return (json ?? []).map((/** @type {unknown} */ item) => withDefaults(shape[0], item));
  const whole = { ...shape };
  for (const key in whole) whole[key] = withDefaults(whole[key], json?.[key]);
  return whole;
}

// What there is to see of a match, built from a keyframe and the ticks that follow it. It applies no rules: it only
// remembers what the engine said, and for how long each event stays in sight.
import { NO_SEAT } from "./messages.js";
import { TICK_MILLISECONDS, mix } from "./numbers.js";
/** @import { Bodies, GameEvent, Layout, Point, Seat, Team, Thing, View } from "./messages.js" */

/** @typedef {Thing & {from: Point, changedAt: number}} AnimatedThing A thing, and where it is gliding from. */
/** @typedef {{event: GameEvent, layout?: Layout, milliseconds: number}} Effect */
/** @typedef {{seat: number, cause: string, seed: number}} Mark On a seat's windscreen. */
/** @typedef {{tick: number, from: Point, to: Point}} Trail */

/** @type {Record<string, number | undefined>} */
const EFFECT_MILLISECONDS = {
  EVENT_TYPE_EXPLOSION: 1600,
  EVENT_TYPE_COLLISION: 300,
  EVENT_TYPE_CRATER: 900,
  EVENT_TYPE_SCORE: 1400,
  EVENT_TYPE_POPUP: 1400,
  EVENT_TYPE_BURN: TICK_MILLISECONDS,
  EVENT_TYPE_FLASH: TICK_MILLISECONDS,
  EVENT_TYPE_TRACER: 250,
  EVENT_TYPE_SPLASH: 800,
  EVENT_TYPE_SPARKLE: 400,
  EVENT_TYPE_SMOKE: 1500,
  EVENT_TYPE_SHARD: 1200,
  EVENT_TYPE_BREACH: 900,
};
export const TRAIL_TICKS = 8;
const TRAILING = new Set(["missile", "rocket", "flare"]);
const MARKS_WINDSCREEN = new Set(["CATEGORY_SHOT", "CATEGORY_BIRD", "CATEGORY_FLOCK", "CATEGORY_OX"]);
const MAX_EFFECTS = 1500;
const MAX_MARKS = 200;
/** Anything that moves further in a tick has been put back on its runway. */
const LONGEST_GLIDE = 48;

/** @param {Layout} layout */
function layoutMilliseconds({ frames, puffs }) {
  const ends = puffs.map((puff) => puff.startMilliseconds + puff.frameMilliseconds * puff.poses.length);
  return ends.reduce((a, b) => Math.max(a, b), frames.at(-1)?.endMilliseconds ?? 0);
}

export class WorldView {
  /** @type {Map<number, AnimatedThing>} */ things = new Map();
  /** @type {Seat[]} */ seats = [];
  /** @type {Set<number>} */ brokenWalls = new Set();
  /** @type {Effect[]} */ effects = [];
  /** @type {Trail[]} */ trails = [];
  /** @type {Mark[]} */ marks = [];
  /** Their names and colours. @type {Team[]} */ teams = [];
  /** Which of the last tick's events a feed shows. @type {number[]} */ news = [];
  /** In a live game, what is drawn in place of the last tick's things and seats: see motion.js. A thing that is
   * undefined is gone. @type {{things: Map<number, AnimatedThing | undefined>, seats: Seat[]}} */
  moving = { things: new Map(), seats: [] };

  /** @param {Pick<Bodies["keyframe"], "tick" | "setup" | "view">} keyframe */
  constructor({ tick, setup, view }) {
    /** The number of ticks played. */
    this.tick = tick;
    this.mission = setup.mission;
    this.capacities = view.capacities;
    this.progress = view.progress;
    this.ground = new Int32Array(this.mission.ground.length);
    this.kinds = new Map(this.mission.kinds.map((kind) => [kind.name, kind]));
    this.explosions = new Map(this.mission.explosions.map((type) => [type.name, type]));
    this.change(view, (thing) => thing);
  }

  /** @param {Bodies["tick"]} sealed */
  apply(sealed) {
    const origins = new Map(sealed.changes.things.map((thing) => [thing.id, this.originOf(thing)]));
    this.tick = sealed.tick + 1;
    this.news = sealed.news;
    this.change(sealed.changes, (thing) => origins.get(thing.id) ?? thing);
    this.noteEffects(sealed);
    this.noteTrails(sealed);
    for (const event of sealed.events) this.noteMark(event);
  }

  /** A thing's top left, this far through the latest tick. @param {AnimatedThing} thing @param {number} part */
  placeOf(thing, part) {
    if (thing.changedAt !== this.tick) return { x: thing.x, y: thing.y };
    const glide = Math.min(part, 1.2);
    return { x: mix(thing.from.x, thing.x, glide), y: mix(thing.from.y, thing.y, glide) };
  }

  /** @param {AnimatedThing} thing @param {number} part */
  centreOf(thing, part) {
    const { x, y } = this.placeOf(thing, part);
    return { x: x + thing.width / 2, y: y - thing.height / 2 };
  }

  /** The things to draw. @returns {AnimatedThing[]} */
  shownThings() {
    const { things } = this.moving;
    const still = [...this.things.values()].filter(({ id }) => !things.has(id));
    return [...still, ...[...things.values()].filter((thing) => thing !== undefined)];
  }

  /** A seat's gauges, as they are drawn. @param {number} seat */
  gaugesOf(seat) {
    return this.moving.seats.find((each) => each.seat === seat) ?? this.seats[seat];
  }

  /** In milliseconds of game time. @param {number} tick @param {number} part */
  ageOf(tick, part) {
    return (this.tick - 1 - tick + part) * TICK_MILLISECONDS;
  }

  /** As it is drawn. @param {number} seat */
  planeOf(seat) {
    const id = this.seats[seat]?.plane;
    return this.moving.things.get(id) ?? this.things.get(id);
  }

  /** Whether the seat's plane would set off a trigger in the zone. @param {number} zone @param {number} seat */
  isLive(zone, seat) {
    return this.progress.seats[seat]?.liveZones.includes(zone) ?? false;
  }

  /** @private @param {Thing} thing */
  originOf(thing) {
    const before = this.things.get(thing.id);
    if (!before) return { x: thing.x - thing.vx / 2, y: thing.y - thing.vy / 2 };
    const place = { x: before.x, y: before.y };
    return Math.hypot(thing.x - place.x, thing.y - place.y) > LONGEST_GLIDE ? thing : place;
  }

  /** @private @param {View} view @param {(thing: Thing) => Point} originOf */
  change(view, originOf) {
    for (const id of view.gone) this.things.delete(id);
    for (const thing of view.things)
      this.things.set(thing.id, { ...thing, from: originOf(thing), changedAt: this.tick });
    for (const seat of view.seats) this.seats[seat.seat] = seat;
    for (const patch of view.ground) this.ground.set(patch.heights, patch.x);
    for (const wall of view.brokenWalls) this.brokenWalls.add(wall);
    if (view.progress.seats.length) this.progress = view.progress;
  }

  /** @private @param {Bodies["tick"]} sealed */
  noteEffects({ events, explosions }) {
    const layouts = new Map(explosions.map((layout) => [layout.event, layout]));
    const effects = this.effects.filter(
      ({ event, milliseconds }) => this.ageOf(event.tick, 0) < milliseconds,
    );
    for (const event of events) {
      const layout = layouts.get(event.index);
      const milliseconds = layout ? layoutMilliseconds(layout) : EFFECT_MILLISECONDS[event.type];
      if (milliseconds) effects.push({ event, layout, milliseconds });
    }
    this.effects = effects.slice(-MAX_EFFECTS);
  }

  /** @private @param {Bodies["tick"]} sealed */
  noteTrails({ tick, changes }) {
    this.trails = this.trails.filter((trail) => tick - trail.tick < TRAIL_TICKS);
    for (const { id, category } of changes.things) {
      const thing = TRAILING.has(category) && this.things.get(id);
      if (thing) this.trails.push({ tick, from: this.centreOf(thing, 0), to: this.centreOf(thing, 1) });
    }
  }

  /** @private @param {GameEvent} event */
  noteMark({ type, thing, seat, otherKind, tick, index }) {
    if (seat === NO_SEAT || thing !== this.seats[seat]?.plane) return;
    const cause = this.kinds.get(otherKind)?.category ?? "";
    if (type === "EVENT_TYPE_COLLISION" && MARKS_WINDSCREEN.has(cause)) {
      this.marks = [...this.marks.slice(-MAX_MARKS), { seat, cause, seed: tick * 97 + index }];
    } else if (type === "EVENT_TYPE_SPAWN" || type === "EVENT_TYPE_LANDING") {
      this.marks = this.marks.filter((mark) => mark.seat !== seat);
    }
  }
}

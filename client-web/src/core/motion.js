// Where moving things are drawn between two ticks. The engine says which two worlds to draw between, and changes
// its mind with every key and every tick. A thing then goes on from where it was drawn, and eases onto its new path.
import { mix } from "./numbers.js";
/** @import { Point, Thing, View } from "./messages.js" */
/** @import { AnimatedThing, WorldView } from "./world_view.js" */

/** @typedef {{thing: Thing, start: Point, error: Point, drawn: Point}} Path Through one tick, to `thing`. */

const EASE_MILLISECONDS = 200;
/** About four times a plane's top speed. */
const FASTEST_PIXELS_A_MILLISECOND = 0.3;
/** A plane that is wrong by more has been handed to a new pilot, or the like. */
const LONGEST_PLANE_CORRECTION = 600;
/** Anything else that is wrong by more is another thing, to which a guess had given its id. */
const LONGEST_CORRECTION = 24;
/** After longer with no frame, as in a hidden tab, nobody saw where things were. */
const LONGEST_GAP_MILLISECONDS = 1000;

/** @param {Point} a @param {Point} b */
const minus = (a, b) => ({ x: a.x - b.x, y: a.y - b.y });
/** @param {Point} point */
const lengthOf = ({ x, y }) => Math.hypot(x, y);

/** Whether it has been put back on its runway. @param {Thing} before @param {Thing} after */
const isReplaced = (before, after) => before.status === "crashed" && after.status !== "crashed";

/** @param {Path} path @param {number} fraction */
const pointOn = ({ start, thing }, fraction) => ({
  x: mix(start.x, thing.x, fraction),
  y: mix(start.y, thing.y, fraction),
});

/** @param {Thing} thing @param {Thing | undefined} before @returns {Point} */
function startOf(thing, before) {
  if (!before) return { x: thing.x - thing.vx, y: thing.y - thing.vy };
  return isReplaced(before, thing) || lengthOf(minus(thing, before)) > 2 * LONGEST_CORRECTION
    ? thing
    : before;
}

export class Motion {
  /** @private @type {Map<number, Path>} */ paths = new Map();
  /** @private @type {View | undefined} */ to;
  /** @private */ drawnAt = -Infinity;

  /** The next world has nothing to do with the last. */
  reset() {
    this.paths.clear();
  }

  /**
   * Once a frame: sets what the world shows in place of its last tick.
   * @param {WorldView} world
   * @param {{fraction: number, from?: View, to?: View}} motion From the engine.
   * @param {number} now
   * @param {number} period Of a tick.
   */
  show(world, { fraction, from, to }, now, period) {
    const elapsed = now - this.drawnAt;
    this.drawnAt = now;
    if (from && to) this.replan(world, from, to, fraction, elapsed, period);
    /** @type {Map<number, AnimatedThing | undefined>} */
    const things = new Map(this.to?.gone.map((id) => [id, undefined]));
    for (const [id, path] of this.paths) {
      const wrongBy = lengthOf(path.error);
      const eased = wrongBy * (1 - Math.exp(-elapsed / EASE_MILLISECONDS));
      const kept = wrongBy && 1 - Math.min(eased, FASTEST_PIXELS_A_MILLISECOND * elapsed) / wrongBy;
      path.error = { x: path.error.x * kept, y: path.error.y * kept };
      const { x, y } = pointOn(path, fraction);
      path.drawn = { x: x + path.error.x, y: y + path.error.y };
      things.set(id, { ...path.thing, ...path.drawn, from: path.drawn, changedAt: world.tick });
    }
    world.moving = { things, seats: this.to?.seats ?? [] };
  }

  /** @private @param {WorldView} world @param {View} from @param {View} to
   * @param {number} fraction @param {number} elapsed @param {number} period */
  replan(world, from, to, fraction, elapsed, period) {
    const byId = (/** @type {View} */ { things }) => new Map(things.map((thing) => [thing.id, thing]));
    const [starts, ends] = [byId(from), byId(to)];
    const unborn = new Set(from.gone);
    const gone = new Set(to.gone);
    const paths = new Map();
    for (const id of new Set([
      ...starts.keys(),
      ...ends.keys(),
      ...unborn,
      ...world.seats.map(({ plane }) => plane),
    ])) {
      const thing = gone.has(id) ? undefined : (ends.get(id) ?? world.things.get(id));
      if (!thing) continue;
      const before = unborn.has(id) ? undefined : (starts.get(id) ?? world.things.get(id));
      const path = { thing, start: startOf(thing, before), error: { x: 0, y: 0 }, drawn: thing };
      const old = this.paths.get(id);
      if (old && elapsed < LONGEST_GAP_MILLISECONDS && !isReplaced(old.thing, thing)) {
        const ahead = Math.min(elapsed / period, 1);
        const { x, y } = minus(old.thing, old.start);
        const error = minus(
          { x: old.drawn.x + x * ahead, y: old.drawn.y + y * ahead },
          pointOn(path, fraction),
        );
        if (lengthOf(error) < (thing.category === "plane" ? LONGEST_PLANE_CORRECTION : LONGEST_CORRECTION))
          path.error = error;
      }
      paths.set(id, path);
    }
    // What a plane carries goes wherever that is drawn.
    for (const path of paths.values()) {
      const carrier = path.thing.status === "carried" && paths.get(world.seats[path.thing.seat].plane);
      if (carrier) path.error = carrier.error;
    }
    this.paths = paths;
    this.to = to;
  }
}

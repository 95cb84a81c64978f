// Points things out in a finding's picture: their names, and what one order has that the other has not.
import { INK } from "../draw/palette.js";
import { line } from "../draw/shapes.js";
import { drawThings } from "../draw/things.js";
import { ring } from "./overlays.js";
/** @import { Point, Thing } from "../core/messages.js" */
/** @import { WorldView } from "../core/world_view.js" */
/** @import { RenderPass } from "../draw/screen.js" */
/** @import { Recording } from "./recording.js" */

/** @typedef {Point & {name: string, thing: number, differs: boolean, blame: string}} Label With no thing, of an explosion. */
/** @typedef {Point & {width: number, height: number}} Bounds Around a centre. */

const MARK = "#b6ff3c";
const PLAIN = "#ffffff";
/** In the world's pixels, around the things. The labels need the room. */
const MARGIN = { x: 40, y: 30 };
/** In the world's pixels, from the first thing that differs. A wider picture would show nothing well. */
const FARTHEST = 200;
/** In CSS pixels. */
const FONT_SIZE = 12;

/**
 * The items that have no counterpart among the others.
 * @template Item
 * @param {Item[]} items @param {Item[]} others @param {(item: Item) => string} keyOf
 */
function unmatched(items, others, keyOf) {
  const spare = new Map();
  for (const key of others.map(keyOf)) spare.set(key, (spare.get(key) ?? 0) + 1);
  return items.filter((item) => {
    const key = keyOf(item);
    const count = spare.get(key) ?? 0;
    spare.set(key, count - 1);
    return count <= 0;
  });
}

/** Ids are left out, since new things may be numbered in any order. @param {Thing} thing */
const keyOfThing = ({ kind, status, side, x, y, vx, vy, health }) =>
  [kind, status, side, x, y, vx, vy, Math.max(health, 0)].join();

/** @param {WorldView} world @param {WorldView} other */
const differingThings = (world, other) =>
  unmatched([...world.things.values()], [...other.things.values()], keyOfThing);

/** Debris comes in clouds, which full rings would hide. @param {Thing} thing */
const radiusOf = ({ category, width, height }) =>
  category === "debris" ? 2 : Math.max(width, height) * 0.6 + 2;

/** Of all that is labelled, before the first tick and after it, and of what differs then.
 * @param {Recording[]} recordings @param {{labels: Label[]}[]} sides @returns {Bounds} */
export function boundsOf(recordings, sides) {
  const worlds = recordings.map((recording) => recording.worldAt(recording.start + 1));
  const all = worlds.flatMap((world, index) => {
    const labels = sides[index]?.labels ?? [];
    const labelled = labels.flatMap(({ thing }) => world.things.get(thing) ?? []);
    const differing = differingThings(world, worlds[worlds.length - 1 - index]);
    return [...labels, ...[...labelled, ...differing].map((thing) => world.centreOf(thing, 1))];
  });
  const first = sides[0]?.labels.find(({ differs }) => differs) ?? all[0];
  const points = all.filter(({ x }) => Math.abs(x - first.x) <= FARTHEST);
  const [[left, right], [bottom, top]] = /** @type {const} */ (["x", "y"]).map((axis) => {
    const places = points.length ? points.map((point) => point[axis]) : [0];
    return [Math.min(...places) - MARGIN[axis], Math.max(...places) + MARGIN[axis]];
  });
  return { x: (left + right) / 2, y: (bottom + top) / 2, width: right - left, height: top - bottom };
}

/** Rings each thing, and names it in a box that covers no other box or ring, with the first fact that speaks of it.
 * @param {RenderPass} pass @param {Label[]} labels @param {string[]} facts */
export function drawLabels(pass, labels, facts) {
  const { ctx, world, part } = pass;
  const matrix = ctx.getTransform();
  const ringed = labels.map((label) => {
    const thing = world.things.get(label.thing);
    const centre = thing ? world.centreOf(thing, part) : label;
    const [radius, colour] = [thing ? radiusOf(thing) : 3, label.differs ? MARK : PLAIN];
    ring(pass, centre, radius, colour);
    const { x, y } = matrix.transformPoint({ x: centre.x, y: -centre.y });
    const fact = facts.find(
      (each) => each.startsWith(`${label.name} `) && !each.startsWith(`${label.name} at (`),
    );
    return {
      x,
      y,
      reach: radius * matrix.a,
      colour,
      lines: [`${label.name} ${label.blame}`.trim(), ...(fact ? [fact.slice(label.name.length + 1)] : [])],
    };
  });

  ctx.resetTransform();
  const size = FONT_SIZE * devicePixelRatio;
  Object.assign(ctx, { font: `${size}px system-ui, sans-serif`, textAlign: "center" });
  const taken = ringed.map(({ x, y, reach }) => ({ x, y, width: 2 * reach, height: 2 * reach }));
  const boxes = ringed.map(({ x, y, reach, colour, lines }) => {
    const width = Math.max(...lines.map((text) => ctx.measureText(text).width)) + size / 2;
    const box = freePlace({ x, y, width, height: (lines.length + 0.3) * size }, taken, ctx.canvas);
    taken.push(box);
    const along = reach / Math.hypot(box.x - x, box.y - y);
    line(ctx, [x + (box.x - x) * along, -y - (box.y - y) * along, box.x, -box.y], colour, devicePixelRatio);
    return { ...box, colour, lines };
  });
  for (const { x, y, width, height, colour, lines } of boxes) {
    ctx.fillStyle = INK;
    ctx.fillRect(x - width / 2, y - height / 2, width, height);
    ctx.fillStyle = colour;
    lines.forEach((text, row) => ctx.fillText(text, x, y - height / 2 + (row + 1) * size));
  }
  ctx.setTransform(matrix);
}

/** The nearest place on the canvas for a box that touches none of those taken; failing that, where it is.
 * @param {Bounds} box @param {Bounds[]} taken @param {{width: number, height: number}} canvas @returns {Bounds} */
function freePlace(box, taken, canvas) {
  const gap = 3 * devicePixelRatio;
  const fits = (/** @type {Bounds} */ { x, y, width, height }) =>
    Math.abs(x - canvas.width / 2) <= (canvas.width - width) / 2 &&
    Math.abs(y - canvas.height / 2) <= (canvas.height - height) / 2 &&
    taken.every(
      (other) =>
        Math.abs(x - other.x) > (width + other.width) / 2 + gap ||
        Math.abs(y - other.y) > (height + other.height) / 2 + gap,
    );
  for (let distance = 0; distance < canvas.width; distance += 2 * gap) {
    for (let turn = 0; turn < 2 * Math.PI; turn += Math.PI / 8) {
      const moved = { ...box, x: box.x + distance * Math.sin(turn), y: box.y - distance * Math.cos(turn) };
      if (fits(moved)) return moved;
    }
  }
  return box;
}

/** Draws the things again, over the explosions. Rings those, and underlines the ground, that differ.
 * @param {RenderPass} pass @param {WorldView} other */
export function markDifference(pass, other) {
  const { ctx, world, part, camera } = pass;
  ctx.fillStyle = "rgb(18 18 43 / 0.45)";
  ctx.fillRect(camera.left - 8, -camera.top - 8, camera.width + 16, camera.height + 16);
  drawThings(pass);
  for (const thing of differingThings(world, other))
    ring(pass, world.centreOf(thing, part), radiusOf(thing), MARK);
  ctx.fillStyle = MARK;
  for (let x = Math.floor(camera.left); x < camera.right; x++) {
    if (world.ground[x] !== other.ground[x]) ctx.fillRect(x, -world.ground[x], 1, 2);
  }
}

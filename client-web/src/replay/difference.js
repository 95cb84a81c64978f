// What one order has that the other has not. Ids are left out of it, since new things may be numbered in any order.
import { ring } from "./overlays.js";
/** @import { Thing } from "../core/messages.js" */
/** @import { WorldView } from "../core/world_view.js" */
/** @import { RenderPass } from "../draw/screen.js" */

const MARK = "#b6ff3c";

/**
 * The items that have no counterpart among the others.
 * @template Item
 * @param {Item[]} items @param {Item[]} others @param {(item: Item) => string} keyOf
 */
export function unmatched(items, others, keyOf) {
  const spare = new Map();
  for (const key of others.map(keyOf)) spare.set(key, (spare.get(key) ?? 0) + 1);
  return items.filter((item) => {
    const key = keyOf(item);
    const count = spare.get(key) ?? 0;
    spare.set(key, count - 1);
    return count <= 0;
  });
}

/** @param {Thing} thing */
const keyOfThing = ({ kind, status, side, x, y, vx, vy, health }) =>
  [kind, status, side, x, y, vx, vy, Math.max(health, 0)].join();

/** @param {WorldView} world @param {WorldView} other */
export const differingThings = (world, other) =>
  unmatched([...world.things.values()], [...other.things.values()], keyOfThing);

/** Rings the things, and underlines the ground, that differ. @param {RenderPass} pass @param {WorldView} other */
export function markDifference(pass, other) {
  const { ctx, world, part, camera } = pass;
  for (const thing of differingThings(world, other)) {
    // Debris comes in clouds, which full rings would hide.
    const radius = thing.category === "debris" ? 2 : Math.max(thing.width, thing.height) * 0.6 + 2;
    ring(pass, world.centreOf(thing, part), radius, MARK);
  }
  ctx.fillStyle = MARK;
  for (let x = Math.floor(camera.left); x < camera.right; x++) {
    if (world.ground[x] !== other.ground[x]) ctx.fillRect(x, -world.ground[x], 1, 2);
  }
}

// The ground with its craters, pools and runways, and the walls. Ground is painted in tiles, and a tile is painted
// again only when its heights have changed.
import { el, contextOf } from "../core/dom.js";
import { noise } from "../core/numbers.js";
import { liveryOfSeat } from "./palette.js";
import { dot } from "./shapes.js";
/** @import { WorldView } from "../core/world_view.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Context2D } from "./shapes.js" */

const TILE = 128;
const SOIL_DEPTH = 56;
const BEDROCK = "#1c1626";
/** From the surface down: a colour, and the depth at which it ends. @typedef {[string, number][]} Strata */
/** @type {Strata} */
const SOIL = [
  ["#4b3236", 17],
  ["#3c2932", 32],
  ["#2b1f2c", 50],
];
/** @type {Record<string, Strata>} */
const SURFACES = {
  grass: [
    ["#b5d95a", 1],
    ["#5fa548", 3],
    ["#35703f", 6],
  ],
  crater: [
    ["#17111c", 2],
    ["#2e2027", 5],
  ],
  runway: [
    ["#e3d3ae", 1],
    ["#8d8190", 3],
    ["#5a5066", 5],
  ],
  SURFACE_WATER: [
    ["#c9f1ff", 1],
    ["#4a9fe0", 4],
    ["#2f62b0", 10],
  ],
  SURFACE_MUD: [
    ["#a67c52", 1],
    ["#6f4e37", 6],
  ],
};
const RUNWAY = { behind: 6, ahead: 24 };

/** @param {WorldView} world @param {number} x */
function surfaceAt({ mission, ground, seats }, x) {
  const pool = mission.pools.find(({ left, right }) => x >= left && x <= right);
  if (pool) return pool.surface;
  if (ground[x] < mission.ground[x]) return "crater";
  return seats.some(({ homeX }) => x >= homeX - RUNWAY.behind && x < homeX + RUNWAY.ahead)
    ? "runway"
    : "grass";
}

/** @param {Context2D} ctx @param {WorldView} world @param {number} x @param {number} column @param {number} top */
function paintColumn(ctx, world, x, column, top) {
  const surface = surfaceAt(world, x);
  const row = top - world.ground[x];
  const dug = Math.max(0, world.mission.ground[x] - world.ground[x]);
  const fill = (/** @type {string} */ colour, /** @type {number} */ from, /** @type {number} */ length) => {
    ctx.fillStyle = colour;
    ctx.fillRect(column, row + from, 1, Math.max(0, length));
  };
  fill(BEDROCK, 0, top + SOIL_DEPTH);
  for (const [colour, depth] of [...SOIL].reverse()) {
    fill(colour, 0, depth - dug + Math.round(2 * Math.sin(x / 13 + depth) + 2 * noise(x >> 1, depth)));
  }
  if (noise(x, 1) < 0.45) fill("rgb(255 220 190 / 0.13)", 8 + Math.floor(noise(x, 2) ** 2 * 44), 1);
  for (const [colour, depth] of [...SURFACES[surface]].reverse()) {
    fill(colour, 0, depth + (depth > 1 && surface !== "runway" ? Math.floor(noise(x, depth) * 2.4) : 0));
  }
  if (surface === "grass" && noise(x, 4) < 0.16) fill("#86c04f", -1, 1);
}

export class Terrain {
  /** @type {Map<number, {heights: Int32Array, canvas: HTMLCanvasElement, top: number}>} */
  tiles = new Map();
  /** @type {WorldView["mission"] | undefined} */
  mission;

  /** @param {Context2D} ctx @param {Camera} camera @param {WorldView} world */
  draw(ctx, camera, world) {
    if (this.mission !== world.mission) this.tiles.clear();
    this.mission = world.mission;
    drawWalls(ctx, camera, world);
    ctx.fillStyle = BEDROCK;
    ctx.fillRect(camera.left - 8, 0, camera.width + 16, Math.max(0, 8 - camera.bottom));
    const first = Math.max(0, Math.floor((camera.left - 8) / TILE) * TILE);
    for (let x = first; x < Math.min(camera.right + 8, world.ground.length); x += TILE) {
      const { canvas, top } = this.tileAt(world, x);
      ctx.drawImage(canvas, x, -top);
    }
    for (const { seat, homeX } of world.seats) {
      ctx.fillStyle = liveryOfSeat(world, seat)[0];
      for (let x = homeX - 3; x < homeX + 22; x += 7) ctx.fillRect(x, 1 - world.ground[x], 3, 1);
    }
  }

  /** @private @param {WorldView} world @param {number} left */
  tileAt(world, left) {
    const heights = world.ground.subarray(left, left + TILE);
    const known = this.tiles.get(left);
    if (known?.heights.every((height, column) => height === heights[column])) return known;
    const top = Math.max(...heights) + 1;
    const canvas = el("canvas", { width: heights.length, height: top + SOIL_DEPTH });
    const ctx = contextOf(canvas);
    for (let column = 0; column < heights.length; column++)
      paintColumn(ctx, world, left + column, column, top);
    const tile = { heights: heights.slice(), canvas, top };
    this.tiles.set(left, tile);
    return tile;
  }
}

/** @param {Context2D} ctx @param {Camera} camera @param {WorldView} world */
function drawWalls(ctx, camera, world) {
  world.mission.walls.forEach(({ x1, y1, x2, y2, breakable }, index) => {
    if (world.brokenWalls.has(index) || Math.max(x1, x2) < camera.left || Math.min(x1, x2) > camera.right)
      return;
    const steps = Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1), 1);
    const [brick, mortar] = breakable ? ["#d08a5c", "#8a4f3c"] : ["#b9bdd0", "#757a96"];
    for (let step = 0; step <= steps; step++) {
      dot(
        ctx,
        x1 + ((x2 - x1) * step) / steps,
        y1 + ((y2 - y1) * step) / steps,
        3,
        step % 4 ? brick : mortar,
      );
    }
  });
}

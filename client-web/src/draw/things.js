// Planes, weapons, buildings and animals, with the trails, smoke and name tags that go with them.
import { clamp, mix, noise } from "../core/numbers.js";
import { prefersReducedMotion } from "../core/preferences.js";
import { TRAIL_TICKS } from "../core/world_view.js";
import { FIRE, INK, SMOKE, liveryOf, liveryOfSeat } from "./palette.js";
import { disc, dot, glow, label, line } from "./shapes.js";
import { drawPicture, pictureOf } from "./sprites.js";
/** @import { AnimatedThing, WorldView } from "../core/world_view.js" */
/** @import { RenderPass } from "./screen.js" */

/** What flies must stand out against every band of the sky. */
const OUTLINED = new Set(["plane", "bomb", "missile", "rocket", "balloon"]);
/** How far off the screen a plane is still pointed at. */
const POINTER_RANGE = 500;
const CEILING_RANGE = 50;

/** @param {WorldView} world @param {AnimatedThing} thing */
export const rowsOf = (world, thing) => world.mission.sprites[thing.sprite].frames[thing.frame].rows;

/** @param {RenderPass} pass */
function drawTrails({ ctx, world, part }) {
  for (const { tick, from, to } of world.trails) {
    const age = world.ageOf(tick, part) / 100;
    for (const along of [0, 0.33, 0.66].filter((each) => each < age - 0.2)) {
      ctx.globalAlpha = clamp(0.6 * (1 - age / TRAIL_TICKS), 0, 1);
      dot(
        ctx,
        mix(from.x, to.x, along),
        mix(from.y, to.y, along),
        age < 3 ? 1 : 2,
        age < 1.4 ? FIRE[1] : "#e8e0f0",
      );
    }
  }
  ctx.globalAlpha = 1;
}

/** @param {RenderPass} pass @param {AnimatedThing} ruin */
function smoulder({ ctx, world, part }, ruin) {
  const time = prefersReducedMotion() ? 0 : (world.tick + part) / 28;
  for (let wisp = 0; wisp < 6; wisp++) {
    const age = (time + wisp / 6 + noise(ruin.id)) % 1;
    const sway = age * age * (world.mission.windX || 8) + 2 * Math.sin(age * 6 + wisp);
    ctx.globalAlpha = 0.55 * (1 - age);
    disc(ctx, ruin.x + ruin.width / 2 + sway, ruin.y - ruin.height + 4 + age * 34, 1.5 + 4 * age, SMOKE);
  }
  ctx.globalAlpha = 1;
  glow(ctx, ruin.x + ruin.width / 2, ruin.y - ruin.height + 2, 10, 0.22);
}

/** @param {RenderPass} pass @param {AnimatedThing} thing */
function drawThing(pass, thing) {
  const { ctx, world, part } = pass;
  const corner = world.placeOf(thing, part);
  const centre = { x: corner.x + thing.width / 2, y: corner.y - thing.height / 2 };
  if (thing.category === "shot") {
    line(
      ctx,
      [centre.x, centre.y, centre.x - thing.vx * 0.45, centre.y - thing.vy * 0.45],
      "rgb(255 200 90 / 0.6)",
    );
  } else if (thing.category === "target" && thing.status === "wreck") {
    smoulder(pass, thing);
  } else if (thing.category === "flare" || thing.status === "falling" || thing.status === "fused") {
    glow(ctx, centre.x, centre.y, 16, 0.5);
  }
  if (OUTLINED.has(thing.category) || world.progress.marked.includes(thing.id)) {
    const shadow = pictureOf(rowsOf(world, thing), [INK, INK], true);
    for (const out of [-0.5, 0.5])
      drawPicture(ctx, shadow, { x: centre.x + out, y: centre.y - out }, thing.transform);
  }
  drawPicture(ctx, pictureOf(rowsOf(world, thing), liveryOf(world, thing)), centre, thing.transform);
}

/** @param {RenderPass} pass */
export function drawThings(pass) {
  const { world, camera } = pass;
  drawTrails(pass);
  const shown = world
    .shownThings()
    .filter(
      (thing) => thing.status !== "out" && camera.sees(thing, Math.max(thing.width, thing.height) + 48),
    );
  for (const thing of shown) if (thing.category !== "plane") drawThing(pass, thing);
  for (const thing of shown) if (thing.category === "plane") drawThing(pass, thing);
}

/** Where the air is too thin to fly in, shown as the followed plane nears it. @param {RenderPass} pass */
export function drawCeiling({ ctx, world, camera, part, seat }) {
  const plane = world.planeOf(seat);
  if (!plane) return;
  const { sky } = world.mission;
  ctx.globalAlpha = 0.7 * clamp(1 - (sky - world.placeOf(plane, part).y) / CEILING_RANGE, 0, 1);
  ctx.fillStyle = "#ff7a88";
  for (let x = Math.floor(camera.left / 8) * 8; x < camera.right; x += 8) ctx.fillRect(x, -sky, 4, 1);
  ctx.globalAlpha = 1;
}

/** Names over the planes in sight, and arrows towards those that are near. @param {RenderPass} pass */
export function drawTags({ ctx, world, camera, part, seat: followed, names }) {
  for (const { seat } of world.seats) {
    const plane = world.planeOf(seat);
    if (!plane || plane.status === "out") continue;
    const { x, y } = world.centreOf(plane, part);
    const [colour] = liveryOfSeat(world, seat);
    const beyond = Math.max(camera.left - x, x - camera.right);
    if (beyond < 0) {
      label(ctx, names[seat] ?? "", { x, y: y + 11 }, seat === followed ? "#ffffff" : colour, 4);
    } else if (beyond < POINTER_RANGE) {
      const [tip, inwards] = x < camera.left ? [camera.left + 2, 1] : [camera.right - 3, -1];
      ctx.globalAlpha = 1 - beyond / POINTER_RANGE;
      ctx.fillStyle = colour;
      for (let step = 0; step < 4; step++) ctx.fillRect(tip + step * inwards, -y - step, 1, 2 * step + 1);
      ctx.globalAlpha = 1;
    }
  }
}

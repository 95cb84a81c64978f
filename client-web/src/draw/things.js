// Planes, weapons, buildings and animals, with the trails, smoke and name tags that go with them.
import { clamp, mix, noise } from "../core/numbers.js";
import { wantsCalm } from "../core/preferences.js";
import { TRAIL_TICKS } from "../core/scene.js";
import { FIRE, INK, SMOKE, liveryOf, liveryOfSeat } from "./palette.js";
import { disc, dot, glow, label, line } from "./shapes.js";
import { drawPicture, pictureOf } from "./sprites.js";
/** @import { Actor, Scene } from "../core/scene.js" */
/** @import { Shot } from "./screen.js" */

/** What flies must stand out against every band of the sky. */
const OUTLINED = new Set(["plane", "bomb", "missile", "rocket", "balloon"]);
const LEAN_RADIANS = 0.14;
/** How far off the screen a plane is still pointed at. */
const POINTER_RANGE = 500;
const CEILING_RANGE = 50;

/** @param {Scene} scene @param {Actor} thing */
export const rowsOf = (scene, thing) => scene.mission.sprites[thing.sprite].frames[thing.frame].rows;

/** @param {Shot} shot */
function drawTrails({ pen, scene, part }) {
  for (const { tick, from, to } of scene.trails) {
    const age = scene.ageOf(tick, part) / 100;
    for (const along of [0, 0.33, 0.66].filter((each) => each < age - 0.2)) {
      pen.globalAlpha = clamp(0.6 * (1 - age / TRAIL_TICKS), 0, 1);
      dot(
        pen,
        mix(from.x, to.x, along),
        mix(from.y, to.y, along),
        age < 3 ? 1 : 2,
        age < 1.4 ? FIRE[1] : "#e8e0f0",
      );
    }
  }
  pen.globalAlpha = 1;
}

/** @param {Shot} shot @param {Actor} ruin */
function smoulder({ pen, scene, part }, ruin) {
  const time = wantsCalm() ? 0 : (scene.tick + part) / 28;
  for (let wisp = 0; wisp < 6; wisp++) {
    const age = (time + wisp / 6 + noise(ruin.id)) % 1;
    const sway = age * age * (scene.mission.windX || 8) + 2 * Math.sin(age * 6 + wisp);
    pen.globalAlpha = 0.55 * (1 - age);
    disc(pen, ruin.x + ruin.width / 2 + sway, ruin.y - ruin.height + 4 + age * 34, 1.5 + 4 * age, SMOKE);
  }
  pen.globalAlpha = 1;
  glow(pen, ruin.x + ruin.width / 2, ruin.y - ruin.height + 2, 10, 0.22);
}

/** @param {Shot} shot @param {Actor} thing */
function drawThing(shot, thing) {
  const { pen, scene, part, seat, pitch } = shot;
  const corner = scene.placeOf(thing, part);
  const centre = { x: corner.x + thing.width / 2, y: corner.y - thing.height / 2 };
  if (thing.category === "shot") {
    line(
      pen,
      [centre.x, centre.y, centre.x - thing.vx * 0.45, centre.y - thing.vy * 0.45],
      "rgb(255 200 90 / 0.6)",
    );
  } else if (thing.category === "target" && thing.status === "wreck") {
    smoulder(shot, thing);
  } else if (thing.category === "flare" || thing.status === "falling" || thing.status === "fused") {
    glow(pen, centre.x, centre.y, 16, 0.5);
  }
  // The player's plane leans with the stick at once, while the server's answer is on its way.
  const { plane, parked, inverted } = scene.seats[seat] ?? {};
  const tilt = thing.id === plane && !parked ? pitch * (inverted ? -LEAN_RADIANS : LEAN_RADIANS) : 0;
  if (OUTLINED.has(thing.category)) {
    const shadow = pictureOf(rowsOf(scene, thing), [INK, INK], true);
    for (const out of [-0.5, 0.5])
      drawPicture(pen, shadow, { x: centre.x + out, y: centre.y - out }, thing.transform, tilt);
  }
  drawPicture(pen, pictureOf(rowsOf(scene, thing), liveryOf(scene, thing)), centre, thing.transform, tilt);
}

/** @param {Shot} shot */
export function drawThings(shot) {
  const { scene, camera, part } = shot;
  drawTrails(shot);
  const shown = scene
    .actorsAt(part)
    .filter(
      (thing) => thing.status !== "out" && camera.sees(thing, Math.max(thing.width, thing.height) + 48),
    );
  for (const thing of shown) if (thing.category !== "plane") drawThing(shot, thing);
  for (const thing of shown) if (thing.category === "plane") drawThing(shot, thing);
}

/** Where the air is too thin to fly in, shown as the followed plane nears it. @param {Shot} shot */
export function drawCeiling({ pen, scene, camera, part, seat }) {
  const plane = scene.planeOf(seat);
  if (!plane) return;
  const { sky } = scene.mission;
  pen.globalAlpha = 0.7 * clamp(1 - (sky - scene.placeOf(plane, part).y) / CEILING_RANGE, 0, 1);
  pen.fillStyle = "#ff7a88";
  for (let x = Math.floor(camera.left / 8) * 8; x < camera.right; x += 8) pen.fillRect(x, -sky, 4, 1);
  pen.globalAlpha = 1;
}

/** Names over the planes in sight, and arrows towards those that are near. @param {Shot} shot */
export function drawTags({ pen, scene, camera, part, seat: followed, names }) {
  for (const { seat } of scene.seats) {
    const plane = scene.planeOf(seat);
    if (!plane || plane.status === "out") continue;
    const { x, y } = scene.centreOf(plane, part);
    const [colour] = liveryOfSeat(scene, seat);
    const beyond = Math.max(camera.left - x, x - camera.right);
    if (beyond < 0) {
      label(pen, names[seat] ?? "", { x, y: y + 11 }, seat === followed ? "#ffffff" : colour, 4);
    } else if (beyond < POINTER_RANGE) {
      const [tip, inwards] = x < camera.left ? [camera.left + 2, 1] : [camera.right - 3, -1];
      pen.globalAlpha = 1 - beyond / POINTER_RANGE;
      pen.fillStyle = colour;
      for (let step = 0; step < 4; step++) pen.fillRect(tip + step * inwards, -y - step, 1, 2 * step + 1);
      pen.globalAlpha = 1;
    }
  }
}

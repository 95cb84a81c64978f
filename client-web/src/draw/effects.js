// What events look like: each type's painter, and the flash and shake of the whole picture.
import { noise } from "../core/numbers.js";
import { prefersReducedMotion } from "../core/preferences.js";
import { drawExplosion, drawFireball, seedOf, spray } from "./explosions.js";
import { FIRE, SMOKE, liveryOfSeat } from "./palette.js";
import { disc, label, line } from "./shapes.js";
import { drawPicture, pictureOf } from "./sprites.js";
/** @import { Effect } from "../core/world_view.js" */
/** @import { RenderPass } from "./screen.js" */

/** @typedef {(pass: RenderPass, effect: Effect, age: number) => void} Painter */

/** By the `number` of a flash. They come ten a second, so they are faint. */
const FLASHES = ["rgb(0 0 0 / 0.08)", "rgb(255 255 255 / 0.08)", "rgb(255 220 60 / 0.08)"];
const SHAKE_MILLISECONDS = 300;

/** @param {Parameters<typeof spray>[3]} look @returns {Painter} */
const spraying = (look) => (pass, effect, age) =>
  spray(pass.ctx, effect.event, age / effect.milliseconds, look);

/** @type {Painter} */
function drawSmoke({ ctx, world }, { event, milliseconds }, age) {
  const life = age / milliseconds;
  ctx.globalAlpha = 0.7 * (1 - life);
  const x = event.x + world.mission.windX * life + 4 * noise(seedOf(event)) - 2;
  disc(ctx, x, event.y + 9 * life, 1.5 + 4.5 * life, life < 0.1 ? FIRE[3] : SMOKE);
}

/** @type {Painter} */
function drawPoints({ ctx, world }, { event, milliseconds }, age) {
  const life = age / milliseconds;
  const popup = event.type === "EVENT_TYPE_POPUP";
  const y =
    event.y + (popup ? 36 : 14 + 7 * (event.index % 3)) + (prefersReducedMotion() ? 0 : 16 * Math.sqrt(life));
  ctx.globalAlpha = Math.min(1, 3 * (1 - life));
  const colour = popup ? FIRE[1] : liveryOfSeat(world, event.seat)[0];
  label(ctx, `${event.amount > 0 ? "+" : ""}${event.amount}`, { x: event.x, y }, colour, 6);
}

/** @type {Painter} */
function drawTracer({ ctx }, { event, milliseconds }, age) {
  const angle = (event.number * Math.PI) / 8;
  const [dx, dy] = [Math.cos(angle) * event.amount, Math.sin(angle) * event.amount];
  const tail = age / milliseconds;
  ctx.globalAlpha = 0.6 * (1 - tail);
  line(ctx, [event.x + dx * tail, event.y + dy * tail, event.x + dx, event.y + dy], FIRE[0], 0.6);
}

/** @type {Painter} */
function drawShard({ ctx, world }, { event, milliseconds }, age) {
  const kind = world.kinds.get(event.kind);
  const frames = world.mission.sprites.find(({ name }) => name === kind?.sprite)?.frames;
  if (!kind || !frames || prefersReducedMotion()) return;
  const life = age / milliseconds;
  const way = noise(seedOf(event)) < 0.5 ? -1 : 1;
  const centre = { x: event.x + way * 30 * life, y: event.y + 110 * life * (0.8 - life) };
  const { rows } = frames[kind.frame + event.frame] ?? frames[0];
  ctx.globalAlpha = Math.min(1, 3 * (1 - life));
  drawPicture(ctx, pictureOf(rows, [FIRE[4], FIRE[2]]), centre, 0, -way * life * 9);
}

/** @type {Record<string, Painter | undefined>} */
const PAINTERS = {
  EVENT_TYPE_EXPLOSION: drawExplosion,
  EVENT_TYPE_BURN: drawFireball,
  EVENT_TYPE_SMOKE: drawSmoke,
  EVENT_TYPE_SCORE: drawPoints,
  EVENT_TYPE_POPUP: drawPoints,
  EVENT_TYPE_TRACER: drawTracer,
  EVENT_TYPE_SHARD: drawShard,
  EVENT_TYPE_COLLISION: spraying({ count: 3, reach: 6, colours: FIRE.slice(0, 3) }),
  EVENT_TYPE_SPARKLE: spraying({ count: 10, reach: 16, colours: ["#ffffff", FIRE[1]] }),
  EVENT_TYPE_CRATER: spraying({ count: 16, reach: 30, colours: ["#a67c52", "#6f4e37"], upwards: true }),
  EVENT_TYPE_SPLASH: spraying({ count: 22, reach: 34, colours: ["#ffffff", "#9fdcff"], upwards: true }),
  EVENT_TYPE_BREACH: spraying({ count: 20, reach: 26, colours: ["#d08a5c", "#8a4f3c"] }),
};

/** @param {RenderPass} pass */
export function drawEffects(pass) {
  const { ctx, world, camera, part } = pass;
  let flash = "";
  for (const effect of world.effects) {
    const { event, milliseconds } = effect;
    // What lasts one tick stays until the next comes, however late that is.
    const age = Math.min(world.ageOf(event.tick, part), milliseconds <= 100 && part < 2 ? 99 : Infinity);
    if (age >= milliseconds || !camera.sees(event, effect.layout ? 400 : 100)) continue;
    if (event.type === "EVENT_TYPE_FLASH") flash = FLASHES[event.number];
    PAINTERS[event.type]?.(pass, effect, age);
    ctx.globalAlpha = 1;
  }
  if (!flash || prefersReducedMotion()) return;
  ctx.fillStyle = flash;
  ctx.fillRect(camera.left - 8, -camera.top - 8, camera.width + 16, camera.height + 16);
}

/** How far the explosions in sight throw the camera. @param {RenderPass} pass */
export function shakeOf({ world, camera, part }) {
  let force = 0;
  for (const { event } of prefersReducedMotion() ? [] : world.effects) {
    if (event.type !== "EVENT_TYPE_EXPLOSION" || !camera.sees(event, 0)) continue;
    force += Math.max(0, 1 - world.ageOf(event.tick, part) / SHAKE_MILLISECONDS);
  }
  const time = (world.tick + part) * 7;
  return { x: Math.min(force, 2) * Math.sin(time), y: Math.min(force, 2) * Math.cos(time * 1.3) };
}

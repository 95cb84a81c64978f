// The five kinds of explosion. Each is drawn from its event and its age alone, so a replay can stop anywhere.
// The cells of a burst and the puffs of a cascade come from the server; pieces of debris are things.
import { clamp, mix, noise } from "../core/numbers.js";
import { prefersReducedMotion } from "../core/preferences.js";
import { FIRE, SMOKE } from "./palette.js";
import { disc, dot, glow, label, traceReach } from "./shapes.js";
/** @import { GameEvent, Layout, Point } from "../core/messages.js" */
/** @import { Effect } from "../core/world_view.js" */
/** @import { RenderPass } from "./screen.js" */
/** @import { Context2D } from "./shapes.js" */

/** @type {Record<string, string>} */
const FLAMES = { yellow: FIRE[1], orange: FIRE[2], red: FIRE[3] };

/** @param {GameEvent} event */
export const seedOf = ({ tick, x, y }) => tick * 131 + x * 17 + y;

/** A knot of flame that swells, cools to smoke and thins out as `life` goes from 0 to 1.
 * @param {Context2D} ctx @param {Point} at @param {number} radius @param {number} life @param {number} turn In radians. */
function puff(ctx, { x, y }, radius, life, turn) {
  if (life < 0 || life >= 1) return;
  const size = radius * (0.55 + 0.45 * Math.sqrt(Math.min(1, life * 3)));
  const heat = Math.floor(life * 4.4);
  glow(ctx, x, y, size * 2.6, 0.4 * (1 - life * 1.5));
  ctx.globalAlpha = clamp((1 - life) * 3, 0, 1);
  for (let layer = 0; layer < 3; layer++) {
    const colour = FIRE[Math.min(FIRE.length - 1, heat + 2 - layer)];
    const scale = size * (1 - 0.3 * layer);
    for (let lobe = 0; lobe < 5; lobe++) {
      const angle = turn + (lobe * 2 * Math.PI) / 5;
      const out = scale * (0.45 + 0.15 * life);
      disc(
        ctx,
        x + Math.cos(angle) * out,
        y + Math.sin(angle) * out + layer / 2,
        scale * (0.6 - 0.05 * lobe),
        colour,
      );
    }
  }
  ctx.globalAlpha = 1;
}

/** Specks that fly out of a point and fall.
 * @param {Context2D} ctx @param {GameEvent} event @param {number} life
 * @param {{count: number, reach: number, colours: string[], upwards?: boolean}} look */
export function spray(ctx, event, life, { count, reach, colours, upwards }) {
  if (life >= 1 || prefersReducedMotion()) return;
  const seed = seedOf(event);
  const colour = colours[Math.floor(life * colours.length)];
  for (let speck = 0; speck < count; speck++) {
    const angle = Math.PI * (upwards ? 0.25 + 0.5 * noise(seed, speck) : 2 * noise(seed, speck));
    const flown = reach * (0.35 + 0.65 * noise(speck, seed)) * (1 - (1 - life) ** 2);
    const y = event.y + Math.sin(angle) * flown - reach * 0.5 * life * life;
    dot(ctx, event.x + Math.cos(angle) * flown, y, speck % 4 === 0 && life < 0.6 ? 2 : 1, colour);
  }
}

/** @param {RenderPass} pass @param {GameEvent} event @param {number} radius @param {number} life */
function plume({ ctx, world }, event, radius, life) {
  for (let wisp = 0; wisp < 4; wisp++) {
    const spread = (noise(seedOf(event), wisp) - 0.5) * radius * 1.6 + world.mission.windX * life * life;
    ctx.globalAlpha = 0.5 * Math.min(life * 5, 1 - life);
    disc(
      ctx,
      event.x + spread,
      event.y + radius * life * (1 + wisp * 0.6),
      radius * (0.35 + 0.4 * life),
      SMOKE,
    );
  }
  ctx.globalAlpha = 1;
}

/** @param {RenderPass} pass @param {Effect} effect @param {number} age */
function drawDebris(pass, { event, milliseconds }, age) {
  const radius = 6 + Math.min(event.amount, 12) * 0.6;
  plume(pass, event, radius, age / milliseconds);
  puff(pass.ctx, event, radius, age / 550, noise(seedOf(event)) * 6);
  spray(pass.ctx, event, age / 700, { count: 12, reach: radius * 3, colours: FIRE.slice(0, 4) });
}

/** @param {RenderPass} pass @param {Effect} effect @param {number} age */
function drawBlast(pass, { event, milliseconds }, age) {
  const { ctx, world } = pass;
  const radius = clamp(event.amount * 0.3, 4, 40);
  plume(pass, event, radius, age / milliseconds);
  const wave = age / 320;
  if (wave < 1) {
    glow(ctx, event.x, event.y, event.amount * 1.3, 0.5 * (1 - wave));
    traceReach(ctx, event, event.amount * Math.sqrt(wave), "SHAPE_CIRCLE");
    ctx.strokeStyle = `rgb(255 240 200 / ${0.7 * (1 - wave)})`;
    ctx.lineWidth = 0.5 + 2 * (1 - wave);
    ctx.stroke();
  }
  const rise = (age / 650) * (4 + world.mission.windY / 4);
  puff(ctx, { x: event.x, y: event.y + rise }, radius, age / 650, noise(seedOf(event)) * 6);
  spray(ctx, event, age / 800, { count: 18, reach: event.amount, colours: FIRE.slice(0, 4) });
}

/** One tick of a fireball: flames that fill the box in which it hurts, as far as that is above the ground.
 * @param {RenderPass} pass @param {Effect} effect @param {number} age */
export function drawFireball({ ctx, world }, { event }, age) {
  const options = world.explosions.get(event.explosion)?.fireball;
  if (!options) return;
  const [width, height] = [options.width * options.tile, options.height * options.tile];
  const life = (event.amount - 1 + age / 100) / options.ticks;
  const flicker = prefersReducedMotion() ? 0 : event.amount + age / 100;
  glow(ctx, event.x + width / 2, event.y + height / 2, Math.max(width, height) * 1.4, 0.55 * (1 - life / 2));
  for (let layer = 0; layer < 4; layer++) {
    ctx.fillStyle = FIRE[3 - layer];
    for (let column = 0; column < width; column++) {
      const arch = Math.sin((Math.PI * (column + 0.5)) / width) ** 0.45;
      const tongue =
        0.84 + 0.1 * Math.sin(column * 0.9 + flicker * 2.1) + 0.08 * Math.sin(column * 0.37 - flicker * 1.3);
      const tall = Math.round(height * (arch * tongue * (1.1 - 0.35 * life) - 0.2 * layer));
      const top = event.y + tall + layer;
      const foot = Math.max(event.y + layer, world.ground[event.x + column] ?? 0);
      if (top > foot) ctx.fillRect(event.x + column, 1 - top, 1, top - foot);
    }
  }
}

/** @param {Context2D} ctx @param {Layout["frames"]} frames @param {number} age */
function drawBurst(ctx, frames, age) {
  const frame = frames.find(
    ({ startMilliseconds, endMilliseconds }) => age >= startMilliseconds && age < endMilliseconds,
  );
  if (!frame) return;
  const size = frame.cellSize;
  for (const { x, y } of frame.cells) glow(ctx, x, y, size * 2, 0.16);
  for (const cell of frame.cells) {
    const reach = Math.ceil(size * 0.7);
    disc(ctx, cell.x, cell.y, size * 0.4, FLAMES[cell.colour]);
    ctx.fillRect(cell.x - reach, -cell.y, 2 * reach + 1, 1);
    ctx.fillRect(cell.x, -cell.y - reach, 1, 2 * reach + 1);
    if (cell.glyph) label(ctx, cell.glyph, { x: cell.x + 0.5, y: cell.y - size * 0.4 }, FIRE[0], size);
    else disc(ctx, cell.x, cell.y, size * 0.17, FIRE[0]);
  }
}

/** @param {Context2D} ctx @param {Layout["puffs"]} puffs @param {number} age */
function drawCascade(ctx, puffs, age) {
  for (const { startMilliseconds, frameMilliseconds, radius, poses } of puffs) {
    const frame = (age - startMilliseconds) / frameMilliseconds;
    const pose = poses[Math.floor(frame)];
    if (!pose) continue;
    const next = poses[Math.floor(frame) + 1] ?? pose;
    const turned = ((((next.rotation - pose.rotation) % 360) + 540) % 360) - 180;
    const degrees = prefersReducedMotion() ? poses[0].rotation : pose.rotation + turned * (frame % 1);
    const at = { x: mix(pose.x, next.x, frame % 1), y: mix(pose.y, next.y, frame % 1) };
    puff(ctx, at, radius, frame / poses.length, (degrees * Math.PI) / 180);
  }
}

/** @param {RenderPass} pass @param {Effect} effect @param {number} age */
export function drawExplosion(pass, effect, age) {
  if (effect.layout) {
    drawBurst(pass.ctx, effect.layout.frames, age);
    drawCascade(pass.ctx, effect.layout.puffs, age);
  } else if (effect.event.style === "STYLE_BLAST") {
    drawBlast(pass, effect, age);
  } else if (effect.event.style === "STYLE_DEBRIS") {
    drawDebris(pass, effect, age);
  }
}

// The mission's zones. Those in which the followed plane would set off a trigger are lit, and pointed at when they
// are out of sight.
import { clamp } from "../core/numbers.js";
import { colourOfZone } from "./palette.js";
import { label } from "./shapes.js";
/** @import { RenderPass } from "./screen.js" */

/** Drawn before the ground, which hides what is under it. @param {RenderPass} pass */
export function drawZones({ ctx, world, seat }) {
  world.progress.zones.forEach((zone, index) => {
    const lit = world.isLive(index, seat);
    const [width, height] = [zone.right - zone.left + 1, zone.top - zone.bottom + 1];
    ctx.fillStyle = ctx.strokeStyle = colourOfZone(world, zone, lit);
    ctx.globalAlpha = lit ? 0.22 : 0.1;
    ctx.fillRect(zone.left, -zone.top, width, height);
    ctx.globalAlpha = lit ? 0.95 : 0.5;
    ctx.lineWidth = 1;
    ctx.setLineDash(lit ? [] : [3, 3]);
    ctx.strokeRect(zone.left + 0.5, 0.5 - zone.top, width - 1, height - 1);
  });
  ctx.setLineDash([]);
  ctx.globalAlpha = 1;
}

/** @param {RenderPass} pass */
export function drawZoneNames({ ctx, world, camera, seat }) {
  const EDGE = 22;
  /** Below the minimap and the scores. */
  const highest = world.mission.sky - 44;
  world.progress.zones.forEach((zone, index) => {
    const lit = world.isLive(index, seat);
    const [left, right] = [Math.max(zone.left, camera.left), Math.min(zone.right, camera.right)];
    if (left > right && !lit) return;
    const name = left <= right ? zone.name : zone.right < camera.left ? `◂ ${zone.name}` : `${zone.name} ▸`;
    const x = clamp((left + right) / 2, camera.left + EDGE, camera.right - EDGE);
    label(ctx, name, { x, y: Math.min(zone.top + 3, highest) }, colourOfZone(world, zone, lit));
  });
}

// Sopwith's bullet holes, and what birds and oxen leave on the glass.
import { noise } from "../core/numbers.js";
import { INK } from "./palette.js";
import { disc, dot } from "./shapes.js";
/** @import { RenderPass } from "./screen.js" */
/** @import { Context2D } from "./shapes.js" */

const MOST_SHOWN = 12;

/** @param {Context2D} ctx @param {number} seed */
function drawHole(ctx, seed) {
  disc(ctx, 0, 0, 6, "rgb(255 255 255 / 0.2)");
  for (let crack = 0; crack < 8; crack++) {
    const angle = ((crack + noise(seed, crack) * 0.7) * Math.PI) / 4;
    for (let out = 3; out < 7 + 11 * noise(crack, seed); out++) {
      dot(ctx, 0.5 + Math.cos(angle) * out, Math.sin(angle) * out - 0.5, 1, "rgb(235 245 255 / 0.55)");
    }
  }
  disc(ctx, 0, 0, 3.3, "#e8f2ff");
  disc(ctx, 0, 0, 2.3, INK);
}

/** @param {Context2D} ctx @param {number} seed @param {number} size */
function drawSplat(ctx, seed, size) {
  ctx.globalAlpha = 0.6;
  for (let drop = 0; drop < 16; drop++) {
    const [angle, out] = [noise(seed, drop) * 2 * Math.PI, noise(drop, seed)];
    const [x, y] = [Math.cos(angle) * out * size, Math.sin(angle) * out * size];
    disc(ctx, x, y, 1 + size * 0.42 * (1 - out), "#b3203a");
    if (drop % 4 === 0) ctx.fillRect(Math.round(x), Math.round(-y), 1, Math.round(size * out));
    if (drop % 5 === 1) dot(ctx, x * 0.8, y * 0.8, 2, "#f4efd3");
  }
  ctx.globalAlpha = 1;
}

/** @param {RenderPass} pass */
export function drawWindscreen({ ctx, world, camera, seat }) {
  for (const { cause, seed } of world.marks.filter((mark) => mark.seat === seat).slice(-MOST_SHOWN)) {
    // Left or right of the middle, where the plane is.
    const across = 0.5 + (noise(seed, 1) < 0.5 ? -1 : 1) * (0.12 + 0.3 * noise(seed, 2));
    const [x, y] = [across * ctx.canvas.width, (0.2 + 0.5 * noise(seed, 3)) * ctx.canvas.height].map(
      Math.round,
    );
    ctx.setTransform(camera.zoom, 0, 0, camera.zoom, x, y);
    if (cause === "CATEGORY_SHOT") drawHole(ctx, seed);
    else drawSplat(ctx, seed, cause === "CATEGORY_OX" ? 36 : 15);
  }
}

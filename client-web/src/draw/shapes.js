// Shapes made of whole pixels of the world. The canvas's y grows downwards and the world's upwards, so these negate it.
import { INK } from "./palette.js";

/** @typedef {CanvasRenderingContext2D} Context2D */

/** @param {Context2D} ctx @param {number} x @param {number} y @param {number} radius @param {string} colour */
export function disc(ctx, x, y, radius, colour) {
  const [column, row] = [Math.round(x), Math.round(-y)];
  const rows = Math.floor(radius);
  ctx.fillStyle = colour;
  ctx.beginPath();
  for (let dy = -rows; dy <= rows; dy++) {
    const half = Math.floor(Math.sqrt(radius * radius - dy * dy) + 0.3);
    ctx.rect(column - half, row + dy, 2 * half + 1, 1);
  }
  ctx.fill();
}

/** @param {Context2D} ctx @param {number} x @param {number} y @param {number} size @param {string} colour */
export function dot(ctx, x, y, size, colour) {
  ctx.fillStyle = colour;
  ctx.fillRect(Math.round(x - size / 2), Math.round(-y - size / 2), size, size);
}

/** Light that a fire throws on what is around it.
 * @param {Context2D} ctx @param {number} x @param {number} y @param {number} radius @param {number} strength */
export function glow(ctx, x, y, radius, strength) {
  if (strength <= 0) return;
  const light = ctx.createRadialGradient(x, -y, 0, x, -y, radius);
  light.addColorStop(0, `rgb(255 150 50 / ${strength})`);
  light.addColorStop(1, "rgb(255 90 30 / 0)");
  ctx.globalCompositeOperation = "lighter";
  ctx.fillStyle = light;
  ctx.fillRect(x - radius, -y - radius, 2 * radius, 2 * radius);
  ctx.globalCompositeOperation = "source-over";
}

/** @param {Context2D} ctx @param {[x1: number, y1: number, x2: number, y2: number]} ends @param {string} colour */
export function line(ctx, [x1, y1, x2, y2], colour, width = 1) {
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.beginPath();
  ctx.moveTo(x1, -y1);
  ctx.lineTo(x2, -y2);
  ctx.stroke();
}

/** Makes the path of all that is `reach` away, as a blast of this shape measures distance.
 * @param {Context2D} ctx @param {{x: number, y: number}} centre @param {number} reach @param {string} shape */
export function traceReach(ctx, { x, y }, reach, shape) {
  ctx.beginPath();
  if (shape === "SHAPE_CIRCLE") {
    ctx.arc(x, -y, reach, 0, 2 * Math.PI);
  } else if (shape === "SHAPE_DIAMOND") {
    for (const [dx, dy] of [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ])
      ctx.lineTo(x + dx * reach, dy * reach - y);
    ctx.closePath();
  } else {
    ctx.rect(x - reach, -y - reach, 2 * reach, 2 * reach);
  }
}

/** @param {Context2D} ctx @param {string} text @param {{x: number, y: number}} at @param {string} colour */
export function label(ctx, text, { x, y }, colour, size = 5) {
  // Browsers round or enlarge small fonts, so this one is set in the display's own pixels.
  const matrix = ctx.getTransform();
  ctx.save();
  const pixels = Math.round(
    Math.min(Math.max(size * matrix.a, 11 * devicePixelRatio), size * 3 * devicePixelRatio),
  );
  const place = matrix.transformPoint({ x, y: -y });
  ctx.resetTransform();
  ctx.font = `bold ${pixels}px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace`;
  ctx.textAlign = "center";
  // An outline all round, since the sky has a band as bright as any text.
  ctx.strokeStyle = INK;
  ctx.lineJoin = "round";
  ctx.lineWidth = 3.5 * devicePixelRatio;
  ctx.strokeText(text, place.x, place.y);
  ctx.fillStyle = colour;
  ctx.fillText(text, place.x, place.y);
  ctx.restore();
}

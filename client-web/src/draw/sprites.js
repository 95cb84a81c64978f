// Paints the frames of a mission's sprites, each once for each livery, and draws them turned.
import { el, contextOf } from "../core/dom.js";
/** @import { Point } from "../core/messages.js" */
/** @import { Livery } from "./palette.js" */
/** @import { Context2D } from "./shapes.js" */

/** @type {WeakMap<string[], Map<string, HTMLCanvasElement>>} */
const painted = new WeakMap();

/** Lit from above, unless `flat`. @param {string[]} rows @param {Livery} livery @param {boolean} flat */
function paint(rows, [main, second], flat) {
  const canvas = el("canvas", { width: rows[0].length, height: rows.length });
  const ctx = contextOf(canvas);
  /** @type {Record<string, string>} */
  const colours = { "*": main, "-": second, "#": flat ? main : "#ffffff" };
  rows.forEach((row, y) => {
    [...row].forEach((pixel, x) => {
      if (pixel === ".") return;
      ctx.fillStyle = colours[pixel];
      ctx.fillRect(x, y, 1, 1);
      const [above, below] = [rows[y - 1]?.[x] === pixel, rows[y + 1]?.[x] === pixel];
      if (flat || above === below) return;
      ctx.fillStyle = above ? "rgb(20 10 60 / 0.3)" : "rgb(255 255 255 / 0.25)";
      ctx.fillRect(x, y, 1, 1);
    });
  });
  return canvas;
}

/** @param {string[]} rows @param {Livery} livery @param {boolean} [flat] */
export function pictureOf(rows, livery, flat = false) {
  const pictures = painted.get(rows) ?? new Map();
  const key = `${livery}${flat}`;
  if (!pictures.has(key)) painted.set(rows, pictures.set(key, paint(rows, livery, flat)));
  return /** @type {HTMLCanvasElement} */ (pictures.get(key));
}

/**
 * @param {Context2D} ctx
 * @param {HTMLCanvasElement} picture
 * @param {Point} centre
 * @param {number} transform As in a ThingView.
 * @param {number} [tilt] Radians anticlockwise, on top of that.
 */
export function drawPicture(ctx, picture, centre, transform, tilt = 0) {
  const matrix = ctx.getTransform();
  const zoom = matrix.a;
  // On the display's own pixels, so that a sprite is sharp and still glides.
  const snapped = (/** @type {number} */ middle, /** @type {number} */ length) =>
    Math.round((middle - length / 2) * zoom) / zoom + length / 2;
  const [width, height] = transform % 2 ? [picture.height, picture.width] : [picture.width, picture.height];
  ctx.translate(snapped(centre.x, width), snapped(-centre.y, height));
  ctx.rotate(-tilt);
  if (transform >= 4) ctx.scale(1, -1);
  ctx.rotate((-(transform % 4) * Math.PI) / 2);
  ctx.drawImage(picture, -picture.width / 2, -picture.height / 2);
  ctx.setTransform(matrix);
}

// Which part of the world a canvas shows. It zooms by whole numbers only, so every pixel is square and sharp.
import { clamp, mix } from "../core/numbers.js";
/** @import { Point } from "../core/messages.js" */

const FOLLOW_MILLISECONDS = 220;
/** Sopwith's sky is at 200; a higher one is scrolled to. */
const TALLEST_VIEW = 216;
/** Shown above the sky, so that the map and the scores do not hide a plane that is up there. In CSS pixels. */
const HEADROOM = 120;

export class Camera {
  /** Pixels of the display to one of the world. */
  zoom = 1;
  /** The rest are in the world's pixels. */
  width = 0;
  height = 0;
  left = 0;
  bottom = 0;
  /** @type {Point | undefined} */
  focus;
  /** The narrowest view that will do. */
  span = 250;
  /** Above 1, it moves in closer than the whole height of the sky. */
  closeness = 1;

  get top() {
    return this.bottom + this.height;
  }

  get right() {
    return this.left + this.width;
  }

  /** @param {Point} target @param {number} elapsed Milliseconds since the last frame. */
  follow(target, elapsed) {
    const from = this.focus ?? target;
    const part = Math.abs(target.x - from.x) > this.width ? 1 : 1 - Math.exp(-elapsed / FOLLOW_MILLISECONDS);
    this.focus = { x: mix(from.x, target.x, part), y: mix(from.y, target.y, part) };
  }

  /** @param {HTMLCanvasElement} canvas @param {number} worldWidth @param {number} sky */
  frame(canvas, worldWidth, sky) {
    const fits = Math.min(canvas.height / TALLEST_VIEW, canvas.width / this.span) * this.closeness;
    this.zoom = Math.max(1, Math.floor(fits + 0.2));
    this.width = canvas.width / this.zoom;
    this.height = canvas.height / this.zoom;
    const { x, y } = this.focus ?? { x: 0, y: 0 };
    const spare = worldWidth - this.width;
    this.left = spare < 0 ? spare / 2 : clamp(x - this.width / 2, 0, spare);
    // Room to spare goes half under the ground, where the gauges and the thumbs are.
    const floor = Math.min(-12, (sky - this.height) * 0.5);
    const headroom = Math.min((HEADROOM * devicePixelRatio) / this.zoom, this.height / 3);
    const ceiling = sky + headroom;
    // While the whole sky fits, the ground stays put until the plane nears the top.
    const above = sky <= this.height ? headroom : this.height / 2;
    this.bottom = clamp(y + above - this.height, floor, Math.max(floor, ceiling - this.height));
  }

  /** Makes a context draw the world's x, y at x, -y. @param {CanvasRenderingContext2D} ctx @param {Point} shake */
  aim(ctx, shake = { x: 0, y: 0 }) {
    const { zoom } = this;
    ctx.setTransform(
      zoom,
      0,
      0,
      zoom,
      -Math.round((this.left + shake.x) * zoom),
      Math.round((this.top + shake.y) * zoom),
    );
    ctx.imageSmoothingEnabled = false;
  }

  /** @param {Point} point @param {number} margin */
  sees({ x, y }, margin) {
    return (
      x > this.left - margin && x < this.right + margin && y > this.bottom - margin && y < this.top + margin
    );
  }
}

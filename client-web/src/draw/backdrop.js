// The evening sky, its clouds, and the ranges of hills that slide by at their own speeds. None of it collides.
import { el, contextOf } from "../core/dom.js";
import { mix, noise } from "../core/numbers.js";
import { disc } from "./shapes.js";
/** @import { Camera } from "./camera.js" */
/** @import { Context2D } from "./shapes.js" */

/** From the top down. */
const SKY = [
  ...["#141a45", "#192051", "#1f275e", "#272e6a", "#313575", "#3f3b7e", "#514185"],
  ...["#67478a", "#814e8b", "#9d5689", "#ba6084", "#d46f7d", "#e88476", "#f59e72"],
];
const SKY_TOP = 230;
const BAND = 12;
const STRIP = 768;
const RANGES = [
  { speed: 0.08, height: 88, relief: 46, colour: "#6a4a86", rim: "#a5668f" },
  { speed: 0.2, height: 68, relief: 36, colour: "#473a72", rim: "#6d4d88" },
  { speed: 0.42, height: 46, relief: 24, colour: "#2c2c58", rim: "#2c2c58", wooded: true },
];
const STRIP_HEIGHT = 140;

/** @param {number} width @param {number} height @param {(ctx: Context2D) => void} paint */
function picture(width, height, paint) {
  const canvas = el("canvas", { width, height });
  paint(contextOf(canvas));
  return canvas;
}

/** @param {Context2D} ctx */
function paintSky(ctx) {
  SKY.forEach((colour, band) => {
    ctx.fillStyle = colour;
    ctx.fillRect(0, band * BAND, STRIP, SKY_TOP);
    for (let x = 0; x < STRIP; x += 2) {
      ctx.fillRect(x, band * BAND - 1, 1, 1);
      if (x % 4 === 0) ctx.fillRect(x + 1, band * BAND - 3, 1, 1);
    }
  });
  for (let star = 0; star < 130; star++) {
    const depth = noise(star, 1) ** 1.5;
    ctx.fillStyle = `rgb(255 244 220 / ${0.55 * (1 - depth) * noise(star, 3)})`;
    ctx.fillRect(Math.floor(noise(star, 2) * STRIP), Math.floor(depth * 100), 1, 1);
  }
}

/** From -0.5 to 0.5, and repeating with the strip. @param {number} x @param {number} seed */
function ridge(x, seed) {
  let sum = 0;
  for (const [period, weight] of [
    [96, 0.62],
    [32, 0.26],
    [12, 0.09],
    [4, 0.03],
  ]) {
    const knot = Math.floor(x / period);
    const [here, next] = [knot, (knot + 1) % (STRIP / period)].map((each) => noise(each, seed + period));
    sum += weight * mix(here, next, x / period - knot);
  }
  return sum - 0.5;
}

/** @param {Context2D} ctx @param {typeof RANGES[number]} range */
function paintRange(ctx, { height, relief, colour, rim, wooded }) {
  for (let x = 0; x < STRIP; x++) {
    const top = STRIP_HEIGHT - Math.round(height + 1.6 * relief * ridge(x, height));
    ctx.fillStyle = colour;
    ctx.fillRect(x, top, 1, STRIP_HEIGHT);
    if (wooded && noise(x, 5) < 0.5 * (0.3 + ridge(x, 9))) {
      const tall = 5 + Math.floor(noise(x, 6) * 5);
      for (let row = 0; row < tall + 2; row++)
        ctx.fillRect(x - Math.floor(row / 3), top - tall + row, 1 + 2 * Math.floor(row / 3), 1);
    }
    ctx.fillStyle = rim;
    ctx.fillRect(x, top, 1, ridge((x + 2) % STRIP, height) < ridge(x, height) ? 3 : 1);
  }
}

/** @param {Context2D} ctx */
function paintClouds(ctx) {
  for (let cloud = 0; cloud < 7; cloud++) {
    const [x, base] = [50 + cloud * 104 + noise(cloud, 7) * 30, 22 + Math.floor(noise(cloud, 8) * 62)];
    ctx.save();
    ctx.beginPath();
    ctx.rect(0, 0, STRIP, base);
    ctx.clip();
    for (const [lift, colour] of /** @type {const} */ ([
      [0, "#f0a0a0"],
      [2, "#9a78b4"],
    ])) {
      for (let lobe = -3; lobe <= 3; lobe++) {
        const radius = 3 + (3 - Math.abs(lobe)) * (1 + 1.8 * noise(cloud, lobe + 20));
        disc(ctx, x + lobe * 7 - lift, 1 - base + lift / 2, radius, colour);
      }
    }
    ctx.fillStyle = "#f0a0a0";
    ctx.fillRect(Math.round(x) - 30, base - 1, 62, 1);
    ctx.restore();
  }
}

/** @type {{sky: HTMLCanvasElement, clouds: HTMLCanvasElement, ranges: HTMLCanvasElement[]} | undefined} */
let layers;

/** @param {Context2D} ctx @param {Camera} camera @param {HTMLCanvasElement} strip @param {number} slid @param {number} top */
function repeat(ctx, camera, strip, slid, top) {
  const start = camera.left - (((slid % STRIP) + STRIP) % STRIP);
  for (let x = Math.round(start * camera.zoom) / camera.zoom - STRIP; x < camera.right + 8; x += STRIP) {
    if (x + STRIP > camera.left - 8) ctx.drawImage(strip, x, -top);
  }
}

/** @param {Context2D} ctx @param {Camera} camera @param {number} drift How far the wind has blown the clouds. */
export function drawBackdrop(ctx, camera, drift) {
  layers ??= {
    sky: picture(STRIP, SKY_TOP, paintSky),
    clouds: picture(STRIP, 90, paintClouds),
    ranges: RANGES.map((range) => picture(STRIP, STRIP_HEIGHT, (each) => paintRange(each, range))),
  };
  const { left, width, top, bottom } = camera;
  ctx.fillStyle = SKY[0];
  ctx.fillRect(left - 8, -top - 8, width + 16, Math.max(0, top + 8 - SKY_TOP));
  repeat(ctx, camera, layers.sky, left * 0.02, SKY_TOP);

  const sun = Math.round((left + width * 0.7 - 40 * Math.tanh(left / 3000)) * camera.zoom) / camera.zoom;
  ctx.translate(sun, 0);
  disc(ctx, 0, 90, 25, "rgb(255 190 140 / 0.1)");
  disc(ctx, 0, 90, 19, "rgb(255 200 140 / 0.18)");
  disc(ctx, 0, 90, 13.5, "#ffbf94");
  ctx.translate(-sun, 0);

  ctx.globalAlpha = 0.42;
  repeat(ctx, camera, layers.clouds, left * 0.3 - drift, 205);
  ctx.globalAlpha = 1;
  layers.ranges.forEach((strip, index) =>
    repeat(ctx, camera, strip, left * RANGES[index].speed, STRIP_HEIGHT),
  );
  ctx.fillStyle = RANGES[2].colour;
  ctx.fillRect(left - 8, 0, width + 16, Math.max(0, 8 - bottom));
}

// What the rules see, drawn over the picture: masks, blockmap cells, the reach of blasts, and their lines of sight.
import { el } from "../core/dom.js";
import { INK } from "../draw/palette.js";
import { disc, label, line, traceReach } from "../draw/shapes.js";
import { drawPicture, pictureOf } from "../draw/sprites.js";
import { rowsOf } from "../draw/things.js";
/** @import { Point } from "../core/messages.js" */
/** @import { RenderPass } from "../draw/screen.js" */
/** @import { Recording } from "./recording.js" */

/** @typedef {(pass: RenderPass, recording: Recording) => void} Overlay */

/** Where each thing is at the end of the tick, which is where it collides. @type {Overlay} */
function drawMasks({ ctx, world, camera }) {
  ctx.lineWidth = 1 / camera.zoom;
  ctx.strokeStyle = "#7dffb0";
  for (const thing of world.things.values()) {
    if (thing.status === "out" || !camera.sees(thing, Math.max(thing.width, thing.height))) continue;
    drawPicture(
      ctx,
      pictureOf(rowsOf(world, thing), ["#7dffb0", "#7dffb0"], true),
      world.centreOf(thing, 1),
      thing.transform,
    );
    ctx.strokeRect(thing.x, -thing.y, thing.width, thing.height);
  }
}

/** @type {Overlay} */
function drawCells({ ctx, camera }, { facts: { cellSize } }) {
  const first = (/** @type {number} */ edge) => Math.max(0, Math.floor(edge / cellSize)) * cellSize;
  ctx.lineWidth = devicePixelRatio / camera.zoom;
  ctx.strokeStyle = "rgb(159 220 255 / 0.7)";
  for (let x = first(camera.left); x < camera.right; x += cellSize) {
    for (let y = first(camera.bottom); y < camera.top; y += cellSize) {
      ctx.strokeRect(x, 1 - y - cellSize, cellSize, cellSize);
      label(ctx, `${x / cellSize},${y / cellSize}`, { x: x + 10, y: y + 3 }, "#9fdcff", 4);
    }
  }
}

/** A blast is over in an instant, so this and its lines of sight stay for a second. @type {Overlay} */
function drawRanges(pass, { moment }) {
  const { ctx, world } = pass;
  ctx.lineWidth = 0.5;
  ctx.strokeStyle = "#ffd166";
  ctx.fillStyle = "rgb(255 209 102 / 0.08)";
  for (const event of moment.recent.flatMap(({ tick }) => tick.events)) {
    const type = world.explosions.get(event.explosion);
    if (!type) continue;
    if (event.type === "EVENT_TYPE_EXPLOSION" && event.style === "STYLE_BLAST") {
      traceReach(ctx, event, event.amount, type.blast.shape);
      ctx.fill();
      ctx.stroke();
    } else if (event.type === "EVENT_TYPE_BURN" && event.tick === world.tick - 1) {
      const { tile, width, height } = type.fireball;
      ctx.strokeRect(event.x, 1 - event.y - height * tile, width * tile, height * tile);
    }
  }
}

/** @type {Overlay} */
function drawSights(pass, { moment }) {
  for (const { fromX, fromY, toX, toY, clear } of moment.recent.flatMap(({ sights }) => sights)) {
    const colour = clear ? "#7dffb0" : "#ff5468";
    pass.ctx.setLineDash(clear ? [] : [2, 1.5]);
    line(pass.ctx, [fromX, fromY, toX, toY], colour, 0.7);
    disc(pass.ctx, toX, toY, 1, colour);
  }
  pass.ctx.setLineDash([]);
}

/** @param {RenderPass} pass @param {Point} centre @param {number} radius @param {string} colour */
export function ring({ ctx }, centre, radius, colour) {
  traceReach(ctx, centre, radius, "SHAPE_CIRCLE");
  ctx.lineWidth = 1.6;
  ctx.strokeStyle = INK;
  ctx.stroke();
  ctx.lineWidth = 0.8;
  ctx.strokeStyle = colour;
  ctx.stroke();
}

/** A tick box for each overlay. */
export class Overlays {
  /** @private */
  choices = Object.entries({
    Masks: drawMasks,
    Cells: drawCells,
    "Blast ranges": drawRanges,
    "Sight lines": drawSights,
  }).map(([name, draw]) => ({ name, draw, box: el("input", { type: "checkbox" }) }));
  element = el("div", "overlays", ...this.choices.map(({ name, box }) => el("label", {}, box, name)));

  /** @type {Overlay} */
  draw(pass, recording) {
    for (const { box, draw } of this.choices) if (box.checked) draw(pass, recording);
  }
}

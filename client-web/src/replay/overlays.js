// What the rules see, drawn over the picture: masks, blockmap cells, the reach of blasts, and their lines of sight.
import { el } from "../core/dom.js";
import { INK } from "../draw/palette.js";
import { disc, label, line, traceReach } from "../draw/shapes.js";
import { drawPicture, pictureOf } from "../draw/sprites.js";
import { rowsOf } from "../draw/things.js";
/** @import { Point } from "../core/messages.js" */
/** @import { Shot } from "../draw/screen.js" */
/** @import { Film } from "./film.js" */

/** @typedef {(shot: Shot, film: Film) => void} Overlay */

/** A blast is over in an instant, so its overlays stay for so many ticks. */
const LINGER_TICKS = 10;

/** The frames that have just been played. @param {Shot} shot @param {Film} film */
function recentFrames({ scene }, film) {
  return film.frames.slice(Math.max(0, scene.tick - film.start - LINGER_TICKS), scene.tick - film.start);
}

/** Where each thing is at the end of the tick, which is where it collides. @type {Overlay} */
function drawMasks({ pen, scene, camera }) {
  pen.lineWidth = 1 / camera.zoom;
  pen.strokeStyle = "#7dffb0";
  for (const thing of scene.things.values()) {
    if (thing.status === "out" || !camera.sees(thing, Math.max(thing.width, thing.height))) continue;
    drawPicture(
      pen,
      pictureOf(rowsOf(scene, thing), ["#7dffb0", "#7dffb0"], true),
      scene.centreOf(thing, 1),
      thing.transform,
    );
    pen.strokeRect(thing.x, -thing.y, thing.width, thing.height);
  }
}

/** @type {Overlay} */
function drawCells({ pen, camera }, { cellSize }) {
  const first = (/** @type {number} */ edge) => Math.max(0, Math.floor(edge / cellSize)) * cellSize;
  pen.lineWidth = devicePixelRatio / camera.zoom;
  pen.strokeStyle = "rgb(159 220 255 / 0.7)";
  for (let x = first(camera.left); x < camera.right; x += cellSize) {
    for (let y = first(camera.bottom); y < camera.top; y += cellSize) {
      pen.strokeRect(x, 1 - y - cellSize, cellSize, cellSize);
      label(pen, `${x / cellSize},${y / cellSize}`, { x: x + 10, y: y + 3 }, "#9fdcff", 4);
    }
  }
}

/** @type {Overlay} */
function drawRanges(shot, film) {
  const { pen, scene } = shot;
  pen.lineWidth = 0.5;
  pen.strokeStyle = "#ffd166";
  pen.fillStyle = "rgb(255 209 102 / 0.08)";
  for (const event of recentFrames(shot, film).flatMap(({ tick }) => tick.events)) {
    const type = scene.explosions.get(event.explosion);
    if (!type) continue;
    if (event.type === "EVENT_TYPE_EXPLOSION" && event.style === "STYLE_BLAST") {
      traceReach(pen, event, event.amount, type.blast.shape);
      pen.fill();
      pen.stroke();
    } else if (event.type === "EVENT_TYPE_BURN" && event.tick === scene.tick - 1) {
      const { tile, width, height } = type.fireball;
      pen.strokeRect(event.x, 1 - event.y - height * tile, width * tile, height * tile);
    }
  }
}

/** @type {Overlay} */
function drawSights(shot, film) {
  for (const { fromX, fromY, toX, toY, clear } of recentFrames(shot, film).flatMap(({ sights }) => sights)) {
    const colour = clear ? "#7dffb0" : "#ff5468";
    shot.pen.setLineDash(clear ? [] : [2, 1.5]);
    line(shot.pen, [fromX, fromY, toX, toY], colour, 0.7);
    disc(shot.pen, toX, toY, 1, colour);
  }
  shot.pen.setLineDash([]);
}

/** @param {Shot} shot @param {Point} centre @param {number} radius @param {string} colour */
export function ring({ pen }, centre, radius, colour) {
  traceReach(pen, centre, radius, "SHAPE_CIRCLE");
  pen.lineWidth = 1.6;
  pen.strokeStyle = INK;
  pen.stroke();
  pen.lineWidth = 0.8;
  pen.strokeStyle = colour;
  pen.stroke();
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
  draw(shot, film) {
    for (const { box, draw } of this.choices) if (box.checked) draw(shot, film);
  }
}

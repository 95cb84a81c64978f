// The whole map in a strip: ground, what still stands, planes, and the part that is on the screen.
import { el, fitToDisplay, contextOf } from "../core/dom.js";
import { clamp } from "../core/numbers.js";
import { FIRE, colourOfZone, liveryOf } from "../draw/palette.js";
/** @import { WorldView } from "../core/world_view.js" */
/** @import { Screen } from "../draw/screen.js" */

const MAPPED = new Set(["plane", "target", "balloon", "prop"]);

export class Minimap {
  canvas = el("canvas", { className: "minimap panel", role: "img", ariaLabel: "Map" });

  /** @param {Screen} screen */
  constructor(screen) {
    this.screen = screen;
    this.worldWidth = 1;
    this.canvas.onclick = ({ offsetX }) =>
      screen.lookAt({ x: (offsetX / this.canvas.clientWidth) * this.worldWidth, y: 0 });
  }

  /** @param {WorldView} world */
  draw(world) {
    const { canvas, screen } = this;
    fitToDisplay(canvas);
    const ctx = contextOf(canvas);
    const { width, height } = canvas;
    this.worldWidth = world.ground.length;
    const [across, up] = [width / this.worldWidth, height / (world.mission.sky + 10)];
    const unit = Math.round(devicePixelRatio * 2);
    ctx.clearRect(0, 0, width, height);
    ctx.fillStyle = "rgb(255 255 255 / 0.13)";
    ctx.fillRect(screen.camera.left * across, 0, screen.camera.width * across, height);
    ctx.fillStyle = "#3f7a4a";
    ctx.beginPath();
    for (let x = 0; x < width; x++) ctx.lineTo(x, height - world.ground[Math.floor(x / across)] * up);
    ctx.lineTo(width, height);
    ctx.lineTo(0, height);
    ctx.fill();

    world.progress.zones.forEach((zone, index) => {
      const lit = world.isLive(index, screen.seat);
      const [wide, high] = [Math.max(unit, (zone.right - zone.left) * across), (zone.top - zone.bottom) * up];
      ctx.globalAlpha = lit ? 0.7 : 0.25;
      ctx.fillStyle = colourOfZone(world, zone, lit);
      ctx.fillRect(zone.left * across, height - zone.top * up, wide, high);
    });
    ctx.globalAlpha = 1;

    const blip = (
      /** @type {{x: number, y: number}} */ { x, y },
      /** @type {number} */ size,
      /** @type {string} */ colour,
    ) => {
      ctx.fillStyle = colour;
      ctx.fillRect(
        Math.round(x * across - size / 2),
        Math.round(clamp(height - y * up - size / 2, 0, height)),
        size,
        size,
      );
    };
    for (const thing of world.shownThings()) {
      if (!MAPPED.has(thing.category) || thing.status === "wreck" || thing.status === "out") continue;
      const centre = world.centreOf(thing, 1);
      if (thing === world.planeOf(screen.seat)) blip(centre, 3 * unit, "#ffffff");
      const large = thing.category === "plane" || world.progress.marked.includes(thing.id);
      blip(centre, large ? 2 * unit : unit, liveryOf(world, thing)[0]);
    }
    for (const { event } of world.effects) {
      if (event.type === "EVENT_TYPE_EXPLOSION" && world.tick - event.tick < 5)
        blip(event, 2 * unit, FIRE[1]);
    }
  }
}

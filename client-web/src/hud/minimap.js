// The whole map in a strip: ground, what still stands, planes, and the part that is on the screen.
import { el, fitToDisplay, penOf } from "../core/dom.js";
import { clamp } from "../core/numbers.js";
import { FIRE, liveryOf } from "../draw/palette.js";
/** @import { Scene } from "../core/scene.js" */
/** @import { Screen } from "../draw/screen.js" */

const MAPPED = new Set(["plane", "target", "balloon", "prop"]);

export class Minimap {
  canvas = el("canvas", { className: "minimap panel", role: "img", ariaLabel: "Map" });

  /** @param {Screen} screen @param {boolean} steers Whether a click moves the camera. */
  constructor(screen, steers) {
    this.screen = screen;
    this.worldWidth = 1;
    if (!steers) return;
    this.canvas.onclick = ({ offsetX }) =>
      screen.lookAt({ x: (offsetX / this.canvas.clientWidth) * this.worldWidth, y: 0 });
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { canvas, screen } = this;
    fitToDisplay(canvas);
    const pen = penOf(canvas);
    const { width, height } = canvas;
    this.worldWidth = scene.ground.length;
    const [across, up] = [width / this.worldWidth, height / (scene.mission.sky + 10)];
    const unit = Math.round(devicePixelRatio * 2);
    pen.clearRect(0, 0, width, height);
    pen.fillStyle = "rgb(255 255 255 / 0.13)";
    pen.fillRect(screen.camera.left * across, 0, screen.camera.width * across, height);
    pen.fillStyle = "#3f7a4a";
    pen.beginPath();
    for (let x = 0; x < width; x++) pen.lineTo(x, height - scene.ground[Math.floor(x / across)] * up);
    pen.lineTo(width, height);
    pen.lineTo(0, height);
    pen.fill();

    const blip = (
      /** @type {{x: number, y: number}} */ { x, y },
      /** @type {number} */ size,
      /** @type {string} */ colour,
    ) => {
      pen.fillStyle = colour;
      pen.fillRect(
        Math.round(x * across - size / 2),
        Math.round(clamp(height - y * up - size / 2, 0, height)),
        size,
        size,
      );
    };
    for (const thing of scene.things.values()) {
      if (!MAPPED.has(thing.category) || thing.status === "wreck" || thing.status === "out") continue;
      const centre = scene.centreOf(thing, 1);
      if (thing === scene.planeOf(screen.seat)) blip(centre, 3 * unit, "#ffffff");
      blip(centre, thing.category === "plane" ? 2 * unit : unit, liveryOf(scene, thing)[0]);
    }
    for (const { event } of scene.effects) {
      if (event.type === "EVENT_TYPE_EXPLOSION" && scene.tick - event.tick < 5)
        blip(event, 2 * unit, FIRE[1]);
    }
  }
}

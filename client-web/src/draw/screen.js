// A canvas that shows a WorldView: it aims the camera, and draws the layers in order.
import { el, fitToDisplay, contextOf } from "../core/dom.js";
import { NO_SEAT } from "../core/messages.js";
import { prefersReducedMotion } from "../core/preferences.js";
import { drawBackdrop } from "./backdrop.js";
import { Camera } from "./camera.js";
import { drawEffects, shakeOf } from "./effects.js";
import { Terrain } from "./terrain.js";
import { drawCeiling, drawTags, drawThings } from "./things.js";
import { drawWindscreen } from "./windscreen.js";
import { drawZoneNames, drawZones } from "./zones.js";
/** @import { Point } from "../core/messages.js" */
/** @import { WorldView } from "../core/world_view.js" */

/**
 * All that a layer needs to draw one frame.
 * @typedef {object} RenderPass
 * @property {CanvasRenderingContext2D} ctx
 * @property {Camera} camera
 * @property {WorldView} world
 * @property {number} part How much of the latest tick has passed.
 * @property {number} seat The one that the camera follows, or NO_SEAT.
 * @property {string[]} names By seat.
 */

/** The camera looks this many ticks ahead of a plane. */
const LEAD_TICKS = 7;

export class Screen {
  canvas = el("canvas", { className: "screen", role: "img", ariaLabel: "The battlefield" });
  camera = new Camera();
  seat = NO_SEAT;
  /** The camera stays on its seat, as it does for a player. */
  locked = false;
  /** @private */ ctx = contextOf(this.canvas);
  /** @private */ terrain = new Terrain();
  /** @private */ drawnAt = 0;

  /** @param {number} seat */
  follow(seat) {
    if (!this.locked) this.seat = seat;
  }

  /** Stops following a plane. @param {Point} point */
  lookAt({ x, y }) {
    if (this.locked) return;
    this.seat = NO_SEAT;
    this.camera.focus = { x, y };
  }

  /** Lets the picture be dragged about. */
  allowPanning() {
    const { canvas, camera } = this;
    canvas.classList.add("pannable");
    canvas.onpointerdown = (down) => {
      const start = { x: camera.left + camera.width / 2, y: camera.bottom + camera.height / 2 };
      const scale = devicePixelRatio / camera.zoom;
      canvas.setPointerCapture(down.pointerId);
      canvas.onpointermove = ({ clientX, clientY }) =>
        this.lookAt({
          x: start.x - (clientX - down.clientX) * scale,
          y: start.y + (clientY - down.clientY) * scale,
        });
    };
    canvas.onlostpointercapture = () => (canvas.onpointermove = null);
  }

  /**
   * @param {WorldView} world
   * @param {number} part
   * @param {{names: string[], overlay?: (pass: RenderPass) => void}} extras
   */
  draw(world, part, { names, overlay }) {
    const { ctx, camera, seat } = this;
    const pass = { ctx, camera, world, part, seat, names };
    this.aimCamera(world, part);
    camera.aim(ctx, shakeOf(pass));
    drawBackdrop(
      ctx,
      camera,
      prefersReducedMotion() ? 0 : ((world.tick + part) * (world.mission.windX || 6)) / 60,
    );
    drawZones(pass);
    this.terrain.draw(ctx, camera, world);
    drawCeiling(pass);
    drawThings(pass);
    drawEffects(pass);
    drawZoneNames(pass);
    drawTags(pass);
    overlay?.(pass);
    drawWindscreen(pass);
  }

  /** @private @param {WorldView} world @param {number} part */
  aimCamera(world, part) {
    const now = performance.now();
    const plane = world.planeOf(this.seat);
    if (plane) {
      const { x, y } = world.centreOf(plane, part);
      this.camera.follow({ x: x + plane.vx * LEAD_TICKS, y }, now - this.drawnAt);
    }
    this.drawnAt = now;
    fitToDisplay(this.canvas);
    this.camera.frame(this.canvas, world.ground.length, world.mission.sky);
  }
}

// One seat's instruments, and a warning for whatever is wrong with its plane.
import { el, setText } from "../core/dom.js";
/** @import { Seat, Thing } from "../core/messages.js" */
/** @import { WorldView } from "../core/world_view.js" */

/** @typedef {{name: string, full: number, read: (seat: Seat, plane: Thing) => number, optional?: boolean}} Gauge */

/** @type {Gauge[]} */
const GAUGES = [
  { name: "Throttle", full: 4, read: (seat) => seat.throttle },
  { name: "Fuel", full: 100, read: (seat) => Math.ceil(Math.max(0, seat.fuel) / 90) },
  { name: "Hull", full: 100, read: (_, plane) => Math.max(0, plane.health) },
  { name: "Gun", full: 200, read: (seat) => seat.rounds },
  { name: "Bombs", full: 5, read: (seat) => seat.bombs },
  { name: "Missiles", full: 5, read: (seat) => seat.missiles, optional: true },
  { name: "Flares", full: 5, read: (seat) => seat.flares, optional: true },
];
/** @type {Record<string, string | undefined>} */
const WARNINGS = {
  stalled: "Stall",
  "wounded-stalled": "Stall",
  wounded: "Wounded",
  falling: "Going down",
  crashed: "Crashed",
  out: "Out of planes",
};

export class Gauges {
  /** @private */
  meters = GAUGES.map((gauge) => {
    const [value, bar] = [el("b"), el("i")];
    const element = el("div", {
      className: `gauge ${gauge.name.toLowerCase()}`,
      role: "meter",
      ariaLabel: gauge.name,
    });
    element.ariaValueMax = String(gauge.full);
    element.style.setProperty("--cells", String(gauge.full > 5 ? 10 : gauge.full));
    element.append(el("span", {}, gauge.name), value, el("div", "bar", bar));
    return { ...gauge, element, value, bar };
  });
  element = el("div", "gauges panel", ...this.meters.map(({ element }) => element));
  warning = el("div", { className: "warning", role: "status" });

  /** @param {WorldView} world @param {number} number */
  show(world, number) {
    const [seat, plane] = [world.gaugesOf(number), world.planeOf(number)];
    this.element.toggleAttribute("hidden", !plane);
    setText(this.warning, plane ? (WARNINGS[plane.status] ?? (seat.fuel < 1000 ? "Low fuel" : "")) : "");
    if (!plane) return;
    for (const { element, value, bar, full, read, optional } of this.meters) {
      const reading = read(seat, plane);
      element.toggleAttribute("hidden", Boolean(optional) && !world.mission.game.missiles);
      if (element.ariaValueNow === String(reading)) continue;
      element.ariaValueNow = value.textContent = String(reading);
      bar.style.width = `${Math.min(100, (100 * reading) / full)}%`;
    }
  }
}

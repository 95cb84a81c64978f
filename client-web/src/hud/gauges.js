// One seat's instruments, and a warning for whatever is wrong with its plane.
import { el, setText } from "../core/dom.js";
/** @import { View } from "../core/messages.js" */
/** @import { WorldView } from "../core/world_view.js" */

/** Each reads the field of a seat, or else of its plane, that has the name of its capacity.
 * @type {{name: string, field: keyof View["capacities"][number] | "lives", inPercent?: boolean}[]} */
const GAUGES = [
  { name: "Throttle", field: "throttle" },
  { name: "Fuel", field: "fuel", inPercent: true },
  { name: "Hull", field: "health", inPercent: true },
  { name: "Gun", field: "rounds" },
  { name: "Bombs", field: "bombs" },
  { name: "Missiles", field: "missiles" },
  { name: "Flares", field: "flares" },
  { name: "Planes", field: "lives" },
];
/** A bar with more than this to count has just so many cells. */
const MOST_CELLS = 10;
const LOW_FUEL_PART = 1 / 9;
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
    element.append(el("span", {}, gauge.name), value, el("div", "bar", bar));
    return { ...gauge, element, value, bar };
  });
  element = el("div", "gauges panel", ...this.meters.map(({ element }) => element));
  warning = el("div", { className: "warning", role: "status" });

  /** @param {WorldView} world @param {number} number */
  show(world, number) {
    const [seat, plane] = [world.gaugesOf(number), world.planeOf(number)];
    this.element.toggleAttribute("hidden", !plane);
    if (!plane) return setText(this.warning, "");
    const capacity = { ...world.capacities[number], lives: seat.lives };
    const readings = { ...seat, health: plane.health, lives: seat.lives - seat.deaths };
    setText(
      this.warning,
      WARNINGS[plane.status] ??
        (seat.fuel < capacity.fuel * LOW_FUEL_PART ? "Low fuel" : seat.protection ? "Protected" : ""),
    );
    for (const { element, value, bar, field, inPercent } of this.meters) {
      element.toggleAttribute("hidden", capacity[field] === 0);
      if (element.hidden) continue;
      const amount = Math.max(0, readings[field]);
      const [reading, full] = inPercent
        ? [Math.ceil((100 * amount) / capacity[field]), 100]
        : [amount, capacity[field]];
      if (element.ariaValueNow === String(reading) && element.ariaValueMax === String(full)) continue;
      element.ariaValueMax = String(full);
      element.style.setProperty("--cells", String(Math.min(full, MOST_CELLS)));
      element.ariaValueNow = value.textContent = String(reading);
      bar.style.width = `${Math.min(100, (100 * reading) / full)}%`;
    }
  }
}

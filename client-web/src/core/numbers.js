// Arithmetic for drawing.

export const TICK_MILLISECONDS = 100;
export const TICKS_A_SECOND = 1000 / TICK_MILLISECONDS;
export const TICKS_A_MINUTE = 60_000 / TICK_MILLISECONDS;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {number} from @param {number} to @param {number} part */
export const mix = (from, to, part) => from + (to - from) * part;

/** From 0 up to 1, and always the same for the same numbers, so a replay looks alike each time.
 * @param {number} a @param {number} [b] */
export function noise(a, b = 0) {
  let bits = Math.imul(a + 0x9e37, 0x85ebca6b) ^ Math.imul(b + 0x79b9, 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** "3:07" of game time. @param {number} ticks */
export function clockText(ticks) {
  const seconds = Math.floor((Math.max(0, ticks) * TICK_MILLISECONDS) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

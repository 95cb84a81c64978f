// What is behind the home page: the evening sky, and the game's name in its own pixels.
import { el, everyFrame, fitToDisplay, contextOf } from "../core/dom.js";
import { prefersReducedMotion } from "../core/preferences.js";
import { drawBackdrop } from "../draw/backdrop.js";
import { Camera } from "../draw/camera.js";
import { pictureOf } from "../draw/sprites.js";

const LOGO = [
  "....................................................................-------.",
  ".*****..*****..******..******.******.******..............--..........#..#..#",
  "**.....**...**.**...**...**.....**...**..................---.....#...#..#..#",
  "**.....**...**.**...**...**.....**...**..................---***************#",
  ".****..**...**.******....**.....**...*****..#.#.#.#.#.#.#******************#",
  "....--.--...--.--..--....--.....--...--....................****************#",
  "....--.--...--.--...--...--.....--...--............................-------.#",
  "-----...-----..--...--...--...------.------............................#....",
  "......................................................................***...",
];

export function logo() {
  return el("h1", { ariaLabel: "Sortie" }, pictureOf(LOGO, ["#ffd166", "#ff7a59"]));
}

/** @param {AbortSignal} signal */
export function scenery(signal) {
  const canvas = el("canvas", { className: "scenery", ariaHidden: "true" });
  const camera = new Camera();
  everyFrame(signal, (now) => {
    const time = prefersReducedMotion() ? 0 : now / 1000;
    fitToDisplay(canvas);
    camera.focus = { x: 1000 + time * 24, y: 0 };
    camera.frame(canvas, Infinity, 200);
    camera.aim(contextOf(canvas));
    drawBackdrop(contextOf(canvas), camera, time);
  });
  return canvas;
}

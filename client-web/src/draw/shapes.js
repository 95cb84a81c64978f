// Shapes made of whole pixels of the world. The pen's y grows downwards and the world's upwards, so these negate it.

/** @typedef {CanvasRenderingContext2D} Pen */

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius @param {string} colour */
export function disc(pen, x, y, radius, colour) {
  const [column, row] = [Math.round(x), Math.round(-y)];
  const rows = Math.floor(radius);
  pen.fillStyle = colour;
  pen.beginPath();
  for (let dy = -rows; dy <= rows; dy++) {
    const half = Math.floor(Math.sqrt(radius * radius - dy * dy) + 0.3);
    pen.rect(column - half, row + dy, 2 * half + 1, 1);
  }
  pen.fill();
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} size @param {string} colour */
export function dot(pen, x, y, size, colour) {
  pen.fillStyle = colour;
  pen.fillRect(Math.round(x - size / 2), Math.round(-y - size / 2), size, size);
}

/** Light that a fire throws on what is around it.
 * @param {Pen} pen @param {number} x @param {number} y @param {number} radius @param {number} strength */
export function glow(pen, x, y, radius, strength) {
  if (strength <= 0) return;
  const light = pen.createRadialGradient(x, -y, 0, x, -y, radius);
  light.addColorStop(0, `rgb(255 150 50 / ${strength})`);
  light.addColorStop(1, "rgb(255 90 30 / 0)");
  pen.globalCompositeOperation = "lighter";
  pen.fillStyle = light;
  pen.fillRect(x - radius, -y - radius, 2 * radius, 2 * radius);
  pen.globalCompositeOperation = "source-over";
}

/** @param {Pen} pen @param {[x1: number, y1: number, x2: number, y2: number]} ends @param {string} colour */
export function line(pen, [x1, y1, x2, y2], colour, width = 1) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.beginPath();
  pen.moveTo(x1, -y1);
  pen.lineTo(x2, -y2);
  pen.stroke();
}

/** Makes the path of all that is `reach` away, as a blast of this shape measures distance.
 * @param {Pen} pen @param {{x: number, y: number}} centre @param {number} reach @param {string} shape */
export function traceReach(pen, { x, y }, reach, shape) {
  pen.beginPath();
  if (shape === "SHAPE_CIRCLE") {
    pen.arc(x, -y, reach, 0, 2 * Math.PI);
  } else if (shape === "SHAPE_DIAMOND") {
    for (const [dx, dy] of [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ])
      pen.lineTo(x + dx * reach, dy * reach - y);
    pen.closePath();
  } else {
    pen.rect(x - reach, -y - reach, 2 * reach, 2 * reach);
  }
}

/** @param {Pen} pen @param {string} text @param {{x: number, y: number}} at @param {string} colour */
export function label(pen, text, { x, y }, colour, size = 5) {
  // Browsers round or enlarge small fonts, so this one is set in the display's own pixels.
  const world = pen.getTransform();
  const pixels = Math.round(
    Math.min(Math.max(size * world.a, 10 * devicePixelRatio), size * 3 * devicePixelRatio),
  );
  const place = world.transformPoint({ x, y: -y });
  pen.resetTransform();
  pen.font = `bold ${pixels}px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace`;
  pen.textAlign = "center";
  pen.fillStyle = "rgb(18 18 43 / 0.8)";
  pen.fillText(text, place.x + devicePixelRatio, place.y + devicePixelRatio);
  pen.fillStyle = colour;
  pen.fillText(text, place.x, place.y);
  pen.setTransform(world);
}

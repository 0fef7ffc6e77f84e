// Draws a report. Each state has a shape of its own, so that none is told by colour alone.
import { Mark, positionOf } from "./simulation.js";

/** @typedef {import("./simulation.js").Point} Point */
/** @typedef {import("./simulation.js").Report} Report */
/** @typedef {(pen: CanvasRenderingContext2D, at: Point, size: number, way?: Point) => void} Sign */

const ground = "#10141b", grey = "#aab4c3", blue = "#56b4e9", amber = "#ffb000", white = "#ffffff";
/** By tile number: open, wall, shut door, open door. */
const tileColours = [ground, "#414b5c", "#c9a3e6", "#514363"];

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  return pen;
}

/** @param {CanvasRenderingContext2D} pen @param {Point[]} points */
function trace(pen, points) {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
}

/** @param {CanvasRenderingContext2D} pen @param {string} colour @param {number} width @param {number[]} dashes */
function stroke(pen, colour, width, dashes = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {string} colour */
function fill(pen, colour) {
  pen.fillStyle = colour;
  pen.fill();
}

/** @param {string} colour @returns {Sign} */
const arrow = (colour) => (pen, { x, y }, size, way = { x: 1, y: 0 }) => {
  const [dx, dy] = [way.x * size, way.y * size];
  pen.beginPath();
  pen.lineTo(x + 1.2 * dx, y + 1.2 * dy);
  pen.lineTo(x - 0.8 * dx - 0.7 * dy, y - 0.8 * dy + 0.7 * dx);
  pen.lineTo(x - 0.8 * dx + 0.7 * dy, y - 0.8 * dy - 0.7 * dx);
  fill(pen, colour);
};

/** @param {string} colour @param {number} radius @param {number[]} dashes @returns {Sign} */
const ring = (colour, radius, dashes = []) => (pen, { x, y }, size) => {
  pen.beginPath();
  pen.arc(x, y, radius * size, 0, 2 * Math.PI);
  stroke(pen, colour, 2, dashes);
};

/** @param {string} text @param {string} colour @param {number} rise @returns {Sign} */
const caption = (text, colour, rise) => (pen, { x, y }, size) => {
  pen.font = "bold 14px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.setLineDash([]);
  pen.lineJoin = "round";
  pen.lineWidth = 4;
  pen.strokeStyle = ground;
  pen.strokeText(text, x, y - rise * size);
  pen.fillStyle = colour;
  pen.fillText(text, x, y - rise * size);
};

/** @param {string} colour @returns {Sign} */
const block = (colour) => (pen, { x, y }, size) => {
  pen.fillStyle = colour;
  pen.fillRect(x - size, y - size, 2 * size, 2 * size);
};

/** @type {Sign} */
const player = (pen, { x, y }, size) => {
  const reach = 1.4 * size;
  trace(pen, [{ x: x - reach, y }, { x, y: y - reach }, { x: x + reach, y }, { x, y: y + reach }]);
  fill(pen, white);
};

/** @type {Sign} */
const cross = (pen, { x, y }, size) => {
  for (const lean of [size, -size]) {
    trace(pen, [{ x: x - size, y: y - lean }, { x: x + size, y: y + lean }]);
    stroke(pen, amber, 3);
  }
};

const guard = arrow(grey), watcher = arrow(amber), chosen = arrow(blue), seenRing = ring(blue, 1.6);

/** @param {HTMLElement} list */
export function drawLegend(list) {
  /** @type {[string, ...Sign[]][]} */
  const entries = [
    ["Player", player],
    ["Guard", guard],
    ["Seen by the selected guard", guard, seenRing],
    ["Notices the player", caption("?", amber, 0)],
    ["Alert", caption("!", amber, 0)],
    ["Player last seen", cross],
    ["Wall", block(tileColours[1])],
    ["Shut door", block(tileColours[2])],
    ["Open door", block(tileColours[3])],
  ];
  for (const [name, ...signs] of entries) {
    const icon = Object.assign(document.createElement("canvas"), { width: 44, height: 44 });
    const pen = penOf(icon);
    pen.scale(2, 2);
    for (const sign of signs) sign(pen, { x: 11, y: 11 }, 6);
    list.appendChild(document.createElement("li")).append(icon, name);
  }
}

export class Painter {
  #pen;
  #camera;
  /** The level, with a pixel a tile. */
  #tiles = document.createElement("canvas");
  #tileEdits = -1;

  /** @param {HTMLCanvasElement} canvas @param {import("./camera.js").Camera} camera */
  constructor(canvas, camera) {
    this.#pen = penOf(canvas);
    this.#camera = camera;
  }

  /**
   * @param {Report} report
   * @param {{tileEdits: number, fog: boolean}} world
   * @param {import("./simulation.js").Tuning} tuning
   * @param {{asked: number | null, cursor: Point | null}} pointing
   */
  draw(report, world, tuning, pointing) {
    const pen = this.#pen, camera = this.#camera;
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.fillStyle = ground;
    pen.fillRect(0, 0, camera.width, camera.height);

    // A ray ends inside the tile that stops it, so the walls are drawn over the cone.
    const showSelected = !(report.marks[report.selected] & Mark.inFog);
    if (showSelected) this.#drawCone(report, tuning);
    this.#drawTiles(report, world.tileEdits);
    if (world.fog) this.#drawFog(report);

    const size = Math.min(Math.max(0.5 * camera.scale, 4), 10);
    /** @param {number} agent */
    const pixelOf = (agent) => camera.toScreen(positionOf(report, agent));
    this.#drawGuards(report, size);
    if (report.contact && !report.contact.seen) cross(pen, camera.toScreen(report.contact), size);
    if (showSelected) caption(`Guard ${report.selected}`, blue, -2.8)(pen, pixelOf(report.selected), size);
    player(pen, pixelOf(report.guards), size);
    caption("Player", white, -2.8)(pen, pixelOf(report.guards), size);
    if (pointing.asked !== null) {
      trace(pen, [pixelOf(report.selected), pixelOf(pointing.asked)]);
      stroke(pen, white, 1.5, [5, 4]);
      ring(white, 2.2, [5, 4])(pen, pixelOf(pointing.asked), size);
    }
    if (pointing.cursor) {
      const corner = camera.toScreen({ x: Math.floor(pointing.cursor.x), y: Math.floor(pointing.cursor.y) });
      pen.beginPath();
      pen.rect(corner.x, corner.y, camera.scale, camera.scale);
      stroke(pen, white, 2);
    }
  }

  /** @param {Report} report @param {import("./simulation.js").Tuning} tuning */
  #drawCone(report, tuning) {
    const pen = this.#pen, camera = this.#camera;
    const eye = camera.toScreen(positionOf(report, report.selected));
    const heading = Math.atan2(report.forwardY[report.selected], report.forwardX[report.selected]);
    const half = (tuning.fov * Math.PI) / 360;
    pen.beginPath();
    if (tuning.fov < 360) pen.moveTo(eye.x, eye.y);
    pen.arc(eye.x, eye.y, tuning.range * camera.scale, heading - half, heading + half);
    pen.closePath();
    stroke(pen, `${blue}90`, 1, [3, 4]);
    trace(pen, report.outlineX.map((x, i) => camera.toScreen({ x, y: report.outlineY[i] })));
    fill(pen, `${blue}50`);
  }

  /** @param {Report} report @param {number} edits */
  #drawTiles({ tiles, width, height }, edits) {
    if (edits !== this.#tileEdits) {
      this.#tileEdits = edits;
      // As little-endian RGBA. The cone shows through open ground and open doors.
      const palette = tileColours.map((hex) => parseInt(`ff${hex.slice(5)}${hex.slice(3, 5)}${hex.slice(1, 3)}`, 16));
      palette[0] = 0;
      palette[3] = (palette[2] & 0xffffff) | 0x58000000;
      const image = new ImageData(width, height), pixels = new Uint32Array(image.data.buffer);
      for (let i = 0; i < tiles.length; i++) pixels[i] = palette[tiles[i]];
      penOf(Object.assign(this.#tiles, { width, height })).putImageData(image, 0, 0);
    }
    const { scale } = this.#camera, corner = this.#camera.toScreen({ x: 0, y: 0 });
    this.#pen.imageSmoothingEnabled = scale < 2;
    this.#pen.drawImage(this.#tiles, corner.x, corner.y, width * scale, height * scale);
  }

  /** @param {Report} report */
  #drawFog({ litTiles, width }) {
    const pen = this.#pen, camera = this.#camera;
    pen.beginPath();
    for (const tile of litTiles) {
      const { x, y } = camera.toScreen({ x: tile % width, y: Math.floor(tile / width) });
      pen.rect(x, y, camera.scale, camera.scale);
    }
    fill(pen, "#ffffff20");
    pen.rect(0, 0, camera.width, camera.height);
    pen.fillStyle = "#000000a0";
    pen.fill("evenodd");
  }

  /** @param {Report} report @param {number} size */
  #drawGuards(report, size) {
    const pen = this.#pen, { scale, width, height } = this.#camera;
    const corner = this.#camera.toScreen({ x: 0, y: 0 });
    for (let i = 0; i < report.guards; i++) {
      const x = corner.x + report.x[i] * scale, y = corner.y + report.y[i] * scale, mark = report.marks[i];
      if (x < -size || y < -size || x > width + size || y > height + size || mark & Mark.inFog) continue;
      if (scale < 4) {
        pen.fillStyle = mark & Mark.seesPlayer ? amber : mark & Mark.seenBySelected ? blue : grey;
        pen.fillRect(x - 0.75, y - 0.75, 1.5, 1.5);
        continue;
      }
      const at = { x, y }, way = { x: report.forwardX[i], y: report.forwardY[i] };
      if (i === report.selected) chosen(pen, at, 1.5 * size, way);
      else (mark & Mark.seesPlayer ? watcher : guard)(pen, at, size, way);
      if (mark & Mark.seenBySelected) seenRing(pen, at, size);
      if (mark & Mark.seesPlayer) caption(mark & Mark.alert ? "!" : "?", amber, 2.6)(pen, at, size);
    }
  }
}

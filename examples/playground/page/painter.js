// Draws a report. Each state has a shape of its own, so that none is told by colour alone.
import { vectorAt } from "./crowd.js";
import { Tile, cloud, isDoor } from "./level.js";
import { Mark } from "./simulation.js";

/** @typedef {import("./level.js").Point} Point */
/** @typedef {import("./simulation.js").Report} Report */
/** @typedef {(pen: CanvasRenderingContext2D, at: Point, size: number, way?: Point) => void} Sign */

const ground = "#10141b", grey = "#aab4c3", blue = "#56b4e9", amber = "#ffb000", white = "#ffffff";
/** By tile number: open, wall, shut door, open door, water. */
const tileColours = [ground, "#414b5c", "#c9a3e6", "#514363", "#1d5fa8"];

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

/** @type {Sign} */
const openDoor = (pen, { x, y }, size) => {
  pen.beginPath();
  pen.rect(x - size + 1, y - size + 1, 2 * size - 2, 2 * size - 2);
  stroke(pen, tileColours[Tile.shutDoor], 1.5);
};

/** @type {Sign} */
const smoke = (pen, at, size) => {
  ring(`${grey}a0`, 1, [1, 4])(pen, at, size);
  fill(pen, `${grey}48`);
};

/** @type {Sign} */
const wedge = (pen, { x, y }, size) => {
  trace(pen, [{ x: x - 1.4 * size, y }]);
  pen.arc(x - 1.4 * size, y, 2.8 * size, -0.6, 0.6);
  fill(pen, `${blue}80`);
};

const shutDoor = block(tileColours[Tile.shutDoor]);
const guard = arrow(grey), watcher = arrow(amber), chosen = arrow(blue), seenRing = ring(blue, 1.6);

/** @param {HTMLElement} list */
export function drawLegend(list) {
  /** @type {[string, ...Sign[]][]} */
  const entries = [
    ["Player", player],
    ["Guard", guard],
    ["Vision cone", wedge],
    ["Seen in the cone", guard, seenRing],
    ["Notices the player", caption("?", amber, 0)],
    ["Alert", caption("!", amber, 0)],
    ["Player last seen", cross],
    ["Wall", block(tileColours[Tile.wall])],
    ["Water", block(tileColours[Tile.water])],
    ["Shut door", shutDoor],
    ["Open door", openDoor],
    ["Smoke", (pen, at, size) => smoke(pen, at, 1.4 * size)],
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
  #levelVersion = Symbol();

  /** @param {HTMLCanvasElement} canvas @param {import("./camera.js").Camera} camera */
  constructor(canvas, camera) {
    this.#pen = penOf(canvas);
    this.#camera = camera;
  }

  /** @param {Report} report @param {{cursor: Point | null, stroke: Point[]}} pointing */
  draw(report, pointing) {
    const { level, crowd, sight, litTiles } = report;
    const pen = this.#pen, camera = this.#camera;
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.fillStyle = ground;
    pen.fillRect(0, 0, camera.width, camera.height);

    const showSelected = !(report.marks[crowd.selected] & Mark.inFog);
    if (showSelected) this.#drawCone(report);
    this.#drawTiles(level);
    if (litTiles) this.#drawFog(litTiles);
    if (camera.scale >= 4) this.#drawDoors(level);
    for (const centre of level.clouds) smoke(pen, camera.toScreen(centre), cloud.radius * camera.scale);

    const size = Math.min(Math.max(0.5 * camera.scale, 4), 10);
    /** @param {number} agent */
    const pixelOf = (agent) => camera.toScreen(crowd.at(agent));
    this.#drawGuards(report, size);
    if (sight?.contact && !sight.contact.seen) cross(pen, camera.toScreen(sight.contact.lastSeenPosition), size);
    if (showSelected) caption(`Guard ${crowd.selectedId}`, blue, -2.8)(pen, pixelOf(crowd.selected), size);
    player(pen, pixelOf(crowd.guards), size);
    caption("Player", white, -2.8)(pen, pixelOf(crowd.guards), size);
    if (sight?.answer) {
      trace(pen, [pixelOf(crowd.selected), pixelOf(sight.answer.agent)]);
      stroke(pen, white, 1.5, [5, 4]);
      ring(white, 2.2, [5, 4])(pen, pixelOf(sight.answer.agent), size);
    }
    trace(pen, pointing.stroke.map((at) => camera.toScreen(at)));
    stroke(pen, `${white}80`, Math.max(camera.scale, 2));
    if (pointing.cursor) {
      const corner = camera.toScreen({ x: Math.floor(pointing.cursor.x), y: Math.floor(pointing.cursor.y) });
      pen.beginPath();
      pen.rect(corner.x, corner.y, camera.scale, camera.scale);
      stroke(pen, white, 2);
    }
  }

  /** @param {Report} report */
  #drawCone({ crowd, tuning, sight }) {
    const pen = this.#pen, camera = this.#camera;
    const eye = camera.toScreen(crowd.at(crowd.selected));
    const heading = Math.atan2(crowd.forward.y[crowd.selected], crowd.forward.x[crowd.selected]);
    const half = (tuning.fov * Math.PI) / 360;
    pen.beginPath();
    if (tuning.fov < 360) pen.moveTo(eye.x, eye.y);
    pen.arc(eye.x, eye.y, tuning.range * camera.scale, heading - half, heading + half);
    pen.closePath();
    stroke(pen, `${blue}90`, 1, [3, 4]);
    trace(pen, sight?.outline.map((at) => camera.toScreen(at)) ?? []);
    fill(pen, `${blue}50`);
  }

  /** @param {import("./level.js").Level} level */
  #drawTiles({ tiles, width, height, version }) {
    if (version !== this.#levelVersion) {
      this.#levelVersion = version;
      // As little-endian RGBA. The cone shows through open ground, open doors and water.
      const palette = tileColours.map((hex) => parseInt(`ff${hex.slice(5)}${hex.slice(3, 5)}${hex.slice(1, 3)}`, 16));
      palette[0] = 0;
      palette[3] = (palette[2] & 0xffffff) | 0x58000000;
      palette[4] = (palette[4] & 0xffffff) | 0x80000000;
      const image = new ImageData(width, height), pixels = new Uint32Array(image.data.buffer);
      for (let i = 0; i < tiles.length; i++) pixels[i] = palette[tiles[i]];
      penOf(Object.assign(this.#tiles, { width, height })).putImageData(image, 0, 0);
    }
    const { scale } = this.#camera, corner = this.#camera.toScreen({ x: 0, y: 0 });
    this.#pen.imageSmoothingEnabled = scale < 2;
    this.#pen.drawImage(this.#tiles, corner.x, corner.y, width * scale, height * scale);
  }

  /** They lie over the fog, so that shut and open ones differ there too. @param {import("./level.js").Level} level */
  #drawDoors({ tiles, width, height }) {
    const camera = this.#camera;
    const first = camera.toWorld({ x: 0, y: 0 }), last = camera.toWorld({ x: camera.width, y: camera.height });
    for (let y = Math.max(Math.floor(first.y), 0); y < Math.min(last.y, height); y++)
      for (let x = Math.max(Math.floor(first.x), 0); x < Math.min(last.x, width); x++) {
        const tile = tiles[y * width + x], sign = tile === Tile.shutDoor ? shutDoor : openDoor;
        if (isDoor(tile)) sign(this.#pen, camera.toScreen({ x: x + 0.5, y: y + 0.5 }), camera.scale / 2);
      }
  }

  /** @param {Point[]} litTiles */
  #drawFog(litTiles) {
    const pen = this.#pen, camera = this.#camera;
    pen.beginPath();
    for (const tile of litTiles) {
      const { x, y } = camera.toScreen(tile);
      pen.rect(x, y, camera.scale, camera.scale);
    }
    fill(pen, "#ffffff20");
    pen.rect(0, 0, camera.width, camera.height);
    pen.fillStyle = "#000000a0";
    pen.fill("evenodd");
  }

  /** @param {Report} report @param {number} size */
  #drawGuards({ crowd, marks }, size) {
    const pen = this.#pen, { scale, width, height } = this.#camera;
    const corner = this.#camera.toScreen({ x: 0, y: 0 });
    for (let i = 0; i < crowd.guards; i++) {
      const x = corner.x + crowd.eye.x[i] * scale, y = corner.y + crowd.eye.y[i] * scale, mark = marks[i];
      if (x < -size || y < -size || x > width + size || y > height + size || mark & Mark.inFog) continue;
      if (scale < 4) {
        pen.fillStyle = mark & Mark.seesPlayer ? amber : mark & Mark.seenBySelected ? blue : grey;
        pen.fillRect(x - 0.75, y - 0.75, 1.5, 1.5);
        continue;
      }
      const at = { x, y }, way = vectorAt(crowd.forward, i);
      if (i === crowd.selected) chosen(pen, at, 1.5 * size, way);
      else (mark & Mark.seesPlayer ? watcher : guard)(pen, at, size, way);
      if (mark & Mark.seenBySelected) seenRing(pen, at, size);
      if (mark & Mark.seesPlayer) caption(mark & Mark.alert ? "!" : "?", amber, 2.6)(pen, at, size);
    }
  }
}

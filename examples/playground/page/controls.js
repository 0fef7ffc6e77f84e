// The mouse, touch and keys on the map.
import { Mark, Tile, positionOf } from "./simulation.js";

/** @typedef {import("./simulation.js").Point} Point */

const metresPerSecond = 7;
/** @type {Record<string, [number, number] | undefined>} */
const keyWays = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
  KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, -1], KeyS: [0, 1],
};

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @param {Point} a @param {Point} b @param {number} share */
const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

export class Controls {
  tool = "play";
  /** The agent that was last pointed at. @type {number | null} */
  asked = null;
  /** Where the keys use a tool, while they are in use. @type {Point | null} */
  cursor = null;
  /** Where the player is walking to. @type {Point | null} */
  #goal = null;
  /** @type {Set<string>} */
  #keys = new Set();
  /** The pixel of each pointer that is down. @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {"tap" | "pan" | "carry" | "paint"} */
  #gesture = "pan";
  #simulation;
  #camera;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./simulation.js").Simulation} simulation
   * @param {import("./camera.js").Camera} camera
   */
  constructor(canvas, simulation, camera) {
    this.#simulation = simulation;
    this.#camera = camera;
    /** @param {MouseEvent} event */
    const pixelOf = (event) => ({ x: event.offsetX, y: event.offsetY });
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#press(event, pixelOf(event));
    };
    canvas.onpointermove = (event) => this.#move(event.pointerId, pixelOf(event));
    canvas.onpointerup = (event) => {
      if (!this.#pointers.delete(event.pointerId)) return;
      if (this.#gesture === "tap" || this.#gesture === "paint") this.#use(camera.toWorld(pixelOf(event)));
    };
    canvas.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onwheel = (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(-event.deltaY / (event.deltaMode === event.DOM_DELTA_PIXEL ? 500 : 15)), pixelOf(event));
    };
    // Letters steer from anywhere on the page. The other keys belong to the control that has the focus.
    window.onkeydown = (event) => {
      const ours = event.target === canvas || event.code.startsWith("Key");
      if (ours && !event.ctrlKey && !event.metaKey && !event.altKey && this.#key(event)) event.preventDefault();
    };
    window.onkeyup = (event) => this.#keys.delete(event.code);
    window.onblur = () => this.#keys.clear();
  }

  /** Forgets what belonged to the last map or crowd. */
  reset() { this.asked = this.cursor = this.#goal = null; }

  /** @param {number} seconds At most 0.1, which keeps the step under a metre. */
  movePlayer(seconds) {
    if (this.#keys.size === 0 && !this.#goal) return;
    const report = this.#simulation.report(), from = positionOf(report, report.guards);
    const goal = this.#goal ?? { ...from };
    for (const key of this.#keys) {
      const [x, y] = keyWays[key] ?? [0, 0];
      goal.x += x;
      goal.y += y;
    }
    const share = Math.min(1, (metresPerSecond * seconds) / distance(from, goal));
    if (!(share < 1)) this.#goal = null;
    if (!(share > 0)) return;
    this.#simulation.pushPlayer(between({ x: 0, y: 0 }, { x: goal.x - from.x, y: goal.y - from.y }, share));
    if (this.#keys.size > 0) this.#camera.follow(from);
  }

  /** The nearest agent in plain view within some pixels of a point.
   * @param {Point} at @param {number} pixels */
  #agentNear(at, pixels, withPlayer = true) {
    const report = this.#simulation.report();
    let nearest = null, least = pixels / this.#camera.scale;
    for (let agent = 0; agent < report.guards + Number(withPlayer); agent++) {
      const metres = distance(at, positionOf(report, agent));
      if (metres < least && !(report.marks[agent] & Mark.inFog)) [nearest, least] = [agent, metres];
    }
    return nearest;
  }

  /** @param {Point} at @param {number} pixels */
  #ask(at, pixels) {
    const agent = this.#agentNear(at, pixels);
    if (agent !== null && agent !== this.#simulation.report().selected) this.asked = agent;
  }

  /** Uses the tool once. @param {Point} at */
  #use(at) {
    const simulation = this.#simulation;
    if (this.tool === "ask") {
      this.#ask(at, 40);
    } else if (this.tool === "door") {
      if (!simulation.swingDoor(at)) simulation.setTile(at, Tile.shutDoor);
    } else if (this.tool !== "play") {
      this.#paint(at, at);
    } else if (!simulation.swingDoor(at)) {
      const agent = this.#agentNear(at, 14);
      if (agent === null) this.#goal = at;
      else this.#select(agent);
    }
  }

  /** @param {number | null} guard */
  #select(guard) {
    if (guard !== null) this.#simulation.select(guard);
    this.asked = null;
  }

  /** @param {Point} from @param {Point} to */
  #paint(from, to) {
    const steps = Math.ceil(4 * distance(from, to)) + 1;
    for (let step = 0; step <= steps; step++)
      this.#simulation.setTile(between(from, to, step / steps), this.tool === "wall" ? Tile.wall : Tile.open);
  }

  /** @param {PointerEvent} event @param {Point} pixel */
  #press(event, pixel) {
    this.#pointers.set(event.pointerId, pixel);
    this.cursor = null;
    const report = this.#simulation.report();
    const onPlayer = distance(pixel, this.#camera.toScreen(positionOf(report, report.guards))) < 16;
    if (this.#pointers.size > 1 || event.button !== 0) this.#gesture = "pan";
    else if (this.tool === "wall" || this.tool === "erase") this.#gesture = "paint";
    else this.#gesture = this.tool === "play" && onPlayer ? "carry" : "tap";
  }

  /** @param {number} pointer @param {Point} pixel */
  #move(pointer, pixel) {
    const camera = this.#camera, last = this.#pointers.get(pointer);
    if (!last) return this.#ask(camera.toWorld(pixel), 14);
    // A finger that taps also slips a little.
    if (this.#gesture === "tap" && distance(last, pixel) < 6) return;
    const other = [...this.#pointers].find(([id]) => id !== pointer)?.[1];
    this.#pointers.set(pointer, pixel);
    if (other) {
      const spread = Math.max(distance(other, pixel), 1) / Math.max(distance(other, last), 1);
      camera.drag(between(other, last, 0.5), between(other, pixel, 0.5), spread);
    } else if (this.#gesture === "paint") {
      this.#paint(camera.toWorld(last), camera.toWorld(pixel));
    } else if (this.#gesture === "carry") {
      this.#goal = null;
      this.#simulation.placePlayer(camera.toWorld(pixel));
    } else {
      this.#gesture = "pan";
      camera.drag(last, pixel);
    }
  }

  /** Says whether the key has a use. @param {KeyboardEvent} event */
  #key(event) {
    const camera = this.#camera, way = keyWays[event.code];
    if (["+", "=", "-"].includes(event.key)) {
      camera.zoom(event.key === "-" ? 0.8 : 1.25);
    } else if (way && event.shiftKey) {
      camera.drag({ x: 40 * way[0], y: 40 * way[1] }, { x: 0, y: 0 });
    } else if (way && (this.tool === "play" || event.code.startsWith("Key"))) {
      this.#goal = null;
      this.#keys.add(event.code);
    } else if (way) {
      const from = this.cursor ?? camera.centre;
      this.cursor = { x: from.x + way[0], y: from.y + way[1] };
      camera.follow(this.cursor);
    } else if (event.key !== "Enter" && event.key !== " ") {
      return false;
    } else if (this.tool === "play") {
      this.#select(this.#guardNearestPlayer());
    } else {
      this.#use((this.cursor ??= camera.centre));
    }
    return true;
  }

  #guardNearestPlayer() {
    const report = this.#simulation.report();
    return this.#agentNear(positionOf(report, report.guards), Infinity, false);
  }
}

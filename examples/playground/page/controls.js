// The mouse, touch and keys on the map.
import { distance } from "./level.js";
import { between } from "./tools.js";

/** @typedef {import("./level.js").Point} Point */

const metresPerSecond = 7;
/** How far from its mark a pointer may land, in pixels. */
const reachOf = { mouse: 14, finger: 22 };
/** @type {Record<string, [number, number] | undefined>} */
const keyWays = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
  KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, -1], KeyS: [0, 1],
};

export class Controls {
  /** Where the keys use a tool, while they are in use. @type {Point | null} */
  cursor = null;
  /** A finger's line. It is painted when the finger lifts, since a second one makes it a pan. @type {Point[]} */
  stroke = [];
  /** @type {Set<string>} */
  #keys = new Set();
  /** The pixel of each pointer that is down. @type {Map<number, Point>} */
  #pointers = new Map();
  /** What the press does once it moves. @type {"pan" | "carry" | "paint" | "stroke"} */
  #drag = "pan";
  #isTap = false;
  #simulation;
  #camera;
  #tools;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./simulation.js").Simulation} simulation
   * @param {import("./camera.js").Camera} camera
   * @param {import("./tools.js").Tools} tools
   */
  constructor(canvas, simulation, camera, tools) {
    this.#simulation = simulation;
    this.#camera = camera;
    this.#tools = tools;
    /** @param {MouseEvent} event */
    const pixelOf = (event) => ({ x: event.offsetX, y: event.offsetY });
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#press(event, pixelOf(event));
    });
    canvas.addEventListener("pointermove", (event) => this.#move(event.pointerId, pixelOf(event)));
    canvas.addEventListener("pointerup", (event) => this.#lift(event, pixelOf(event)));
    canvas.addEventListener("pointercancel", (event) => {
      this.#pointers.delete(event.pointerId);
      this.stroke = [];
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(-event.deltaY / (event.deltaMode === event.DOM_DELTA_PIXEL ? 500 : 15)), pixelOf(event));
    }, { passive: false });
    // Letters steer from anywhere on the page. The other keys belong to the control that has the focus.
    addEventListener("keydown", (event) => {
      const ours = event.target === canvas || event.code.startsWith("Key");
      if (ours && !event.ctrlKey && !event.metaKey && !event.altKey && this.#key(event)) event.preventDefault();
    });
    addEventListener("keyup", (event) => this.#keys.delete(event.code));
    addEventListener("blur", () => this.#keys.clear());
  }

  /** @param {number} seconds At most 0.1, which keeps the step under a metre. */
  movePlayer(seconds) {
    const from = this.#simulation.crowd.player, goal = this.#tools.goal ?? { ...from };
    for (const key of this.#keys) {
      const [x, y] = keyWays[key] ?? [0, 0];
      goal.x += x;
      goal.y += y;
    }
    const stride = metresPerSecond * seconds, left = distance(from, goal);
    if (left === 0) return;
    const to = between(from, goal, Math.min(1, stride / left));
    this.#simulation.pushPlayer({ x: to.x - from.x, y: to.y - from.y });
    // A walk ends at its goal, or where a wall all but stops it.
    if (left <= stride || distance(from, this.#simulation.crowd.player) < stride / 4) this.#tools.goal = null;
    if (this.#keys.size > 0) this.#camera.follow(from);
  }

  /** @param {PointerEvent} event @param {Point} pixel */
  #press(event, pixel) {
    this.#pointers.set(event.pointerId, pixel);
    this.cursor = null;
    this.stroke = [];
    this.#isTap = this.#pointers.size === 1 && event.button === 0;
    const onPlayer = distance(pixel, this.#camera.toScreen(this.#simulation.crowd.player)) < 16;
    if (!this.#isTap) this.#drag = "pan";
    else if (this.#tools.paints) this.#drag = event.pointerType === "touch" ? "stroke" : "paint";
    else this.#drag = this.#tools.tool === "play" && onPlayer ? "carry" : "pan";
  }

  /** @param {number} pointer @param {Point} pixel */
  #move(pointer, pixel) {
    const camera = this.#camera, last = this.#pointers.get(pointer), at = camera.toWorld(pixel);
    if (!last) return this.#tools.hover(at, reachOf.mouse / camera.scale);
    // A finger that taps also slips a little.
    if (this.#isTap && distance(last, pixel) < 6) return;
    this.#isTap = false;
    const other = [...this.#pointers].find(([id]) => id !== pointer)?.[1];
    this.#pointers.set(pointer, pixel);
    if (other) {
      const spread = Math.max(distance(other, pixel), 1) / Math.max(distance(other, last), 1);
      camera.drag(between(other, last, 0.5), between(other, pixel, 0.5), spread);
    } else if (this.#drag === "paint") {
      this.#tools.paint([camera.toWorld(last), at]);
    } else if (this.#drag === "stroke") {
      this.stroke.push(camera.toWorld(last), at);
    } else if (this.#drag === "carry") {
      this.#tools.goal = null;
      this.#simulation.placePlayer(at);
    } else {
      camera.drag(last, pixel);
    }
  }

  /** @param {PointerEvent} event @param {Point} pixel */
  #lift(event, pixel) {
    if (!this.#pointers.delete(event.pointerId)) return;
    const isFinger = event.pointerType === "touch", camera = this.#camera;
    const reach = (isFinger ? reachOf.finger : reachOf.mouse) / camera.scale;
    if (this.#isTap) this.#tools.use(camera.toWorld(pixel), reach, isFinger ? reach : 0);
    else if (this.stroke.length > 0) this.#tools.paint(this.stroke);
    this.stroke = [];
  }

  /** Says whether the key has a use. @param {KeyboardEvent} event */
  #key(event) {
    const camera = this.#camera, way = keyWays[event.code];
    if (["+", "=", "-"].includes(event.key)) {
      camera.zoom(event.key === "-" ? 0.8 : 1.25);
    } else if (way && event.shiftKey) {
      camera.drag({ x: 40 * way[0], y: 40 * way[1] }, { x: 0, y: 0 });
    } else if (way && (this.#tools.tool === "play" || event.code.startsWith("Key"))) {
      this.#tools.goal = null;
      this.#keys.add(event.code);
    } else if (way) {
      const from = this.cursor ?? camera.centre;
      this.cursor = { x: from.x + way[0], y: from.y + way[1] };
      camera.follow(this.cursor);
    } else if (event.key !== "Enter" && event.key !== " ") {
      return false;
    } else if (this.#tools.tool === "play") {
      this.#tools.selectNearest();
    } else {
      this.#tools.use((this.cursor ??= camera.centre), reachOf.finger / camera.scale, 0);
    }
    return true;
  }
}

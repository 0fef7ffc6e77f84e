// Which part of the world the canvas shows. Screen points are in CSS pixels from the canvas's corner.

/** @typedef {import("./level.js").Point} Point */

export class Camera {
  centre = { x: 0, y: 0 };
  /** Pixels a metre. */
  scale = 1;
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) { this.#canvas = canvas; }

  get width() { return this.#canvas.clientWidth; }
  get height() { return this.#canvas.clientHeight; }

  /** @param {Point} at @returns {Point} */
  toScreen(at) {
    return {
      x: (at.x - this.centre.x) * this.scale + this.width / 2,
      y: (at.y - this.centre.y) * this.scale + this.height / 2,
    };
  }

  /** @param {Point} pixel @returns {Point} */
  toWorld(pixel) {
    return {
      x: (pixel.x - this.width / 2) / this.scale + this.centre.x,
      y: (pixel.y - this.height / 2) / this.scale + this.centre.y,
    };
  }

  /** @param {Point} centre @param {number} width @param {number} height */
  show(centre, width, height) {
    this.centre = centre;
    this.scale = Math.min(this.width / width, this.height / height);
  }

  /** Moves what is under the pixel `from` to the pixel `to`, and magnifies about it.
   * @param {Point} from @param {Point} to */
  drag(from, to, factor = 1) {
    const held = this.toWorld(from);
    this.scale = Math.min(Math.max(this.scale * factor, 0.1), 80);
    const now = this.toWorld(to);
    this.centre = { x: this.centre.x + held.x - now.x, y: this.centre.y + held.y - now.y };
  }

  /** @param {number} factor */
  zoom(factor, about = this.toScreen(this.centre)) { this.drag(about, about, factor); }

  /** Pans just enough to keep a point away from the edges. @param {Point} at */
  follow(at) {
    const pixel = this.toScreen(at);
    /** @param {number} value @param {number} size */
    const inside = (value, size) => Math.min(Math.max(value, 0.2 * size), 0.8 * size);
    this.drag(pixel, { x: inside(pixel.x, this.width), y: inside(pixel.y, this.height) });
  }
}

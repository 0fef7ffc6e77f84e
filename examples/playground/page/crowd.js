// Where everybody stands: the guards, and after them the player.
import { Dice } from "./dice.js";

/** @typedef {import("./level.js").Level} Level */
/** @typedef {import("./level.js").Point} Point */

export const playerId = 2 ** 32;

/** @param {number} count */
export const columns = (count) => ({ x: new Float32Array(count), y: new Float32Array(count) });
/** @param {ReturnType<typeof columns>} vectors @param {number} index @returns {Point} */
export const vectorAt = (vectors, index) => ({ x: vectors.x[index], y: vectors.y[index] });

/** @param {ReturnType<typeof columns>} vectors @param {number} index @param {Point} value */
function put(vectors, index, value) {
  vectors.x[index] = value.x;
  vectors.y[index] = value.y;
}

export class Crowd {
  /** A guard's id is its index, but for a selected guard that is kept in a smaller crowd.
   * @param {number} guards @param {number} selectedId */
  constructor(guards, selectedId) {
    /** How many there are, which is also the player's index. */
    this.guards = guards;
    this.position = columns(guards + 1);
    this.forward = columns(guards);
    this.eye = { x: this.position.x.subarray(0, guards), y: this.position.y.subarray(0, guards) };
    /** This guard stands still, so that its cone can be studied. */
    this.selected = Math.min(selectedId, guards - 1);
    this.ids = Uint32Array.from({ length: guards }, (_, guard) => guard);
    this.ids[this.selected] = selectedId;
  }

  /** The player is in the middle, and the selected guard looks at it if there is room.
   * @param {Level} level @param {number} guards @param {number} selectedId */
  static start(level, guards, selectedId) {
    const crowd = new Crowd(guards, selectedId);
    const player = level.nearestFree({ x: level.width / 2, y: level.height / 2 });
    crowd.#scatter(level);
    crowd.place(guards, player);
    let longest = 0;
    for (const way of [{ x: 1, y: 0 }, { x: 0, y: 1 }, { x: -1, y: 0 }, { x: 0, y: -1 }])
      for (let metres = 1; metres <= 12; metres++) {
        const post = { x: player.x - metres * way.x, y: player.y - metres * way.y };
        if (!level.isFree(post)) break;
        if (metres <= longest) continue;
        longest = metres;
        crowd.place(crowd.selected, post);
        put(crowd.forward, crowd.selected, way);
      }
    return crowd;
  }

  /** Whoever is in both crowds stays where it is. @param {Level} level @param {number} guards */
  resized(level, guards) {
    const crowd = new Crowd(guards, this.selectedId);
    crowd.#scatter(level);
    crowd.place(guards, this.player);
    this.ids.forEach((id, before) => {
      const now = crowd.indexOf(id);
      if (now === null) return;
      crowd.place(now, this.at(before));
      put(crowd.forward, now, vectorAt(this.forward, before));
    });
    return crowd;
  }

  copy() {
    const crowd = new Crowd(this.guards, this.selectedId);
    crowd.ids.set(this.ids);
    for (const axis of /** @type {const} */ (["x", "y"])) {
      crowd.position[axis].set(this.position[axis]);
      crowd.forward[axis].set(this.forward[axis]);
    }
    return crowd;
  }

  get player() { return this.at(this.guards); }
  get selectedId() { return this.ids[this.selected]; }
  /** @param {number} agent */
  at(agent) { return vectorAt(this.position, agent); }
  /** @param {number} agent @param {Point} at */
  place(agent, at) { put(this.position, agent, at); }
  /** @param {number} agent */
  idOf(agent) { return agent === this.guards ? playerId : this.ids[agent]; }

  /** @param {number} id */
  indexOf(id) {
    const agent = id === playerId ? this.guards : Math.min(id, this.guards - 1);
    return this.idOf(agent) === id ? agent : null;
  }

  /** Whoever is inside a wall or a shut door steps out of it. @param {Level} level */
  leaveWalls(level) {
    for (let agent = 0; agent <= this.guards; agent++)
      if (!level.isFree(this.at(agent))) this.place(agent, level.nearestFree(this.at(agent)));
  }

  /** @param {Level} level */
  #scatter(level) {
    const dice = new Dice(), pickPoint = level.pointPicker(dice);
    for (let guard = 0; guard < this.guards; guard++) {
      const heading = 2 * Math.PI * dice.fraction();
      this.place(guard, pickPoint());
      put(this.forward, guard, { x: Math.cos(heading), y: Math.sin(heading) });
    }
  }
}

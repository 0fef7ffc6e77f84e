// The guards' AI on one module of the library. Every call of the library is in this file.
import { columns, playerId, vectorAt } from "./crowd.js";
import { cloud, isObstacle, isSolid } from "./level.js";

/** @typedef {import("./crowd.js").Crowd} Crowd */
/** @typedef {{fov: number, range: number, near: number, fill: number, walking: boolean}} Tuning */

export const drainPerSecond = 0.5;
const metresPerSecond = 1.4, radiansPerSecond = 3, playerRange = 23;
/** The tile that holds a ray's end never blocks it, so this is more than a step and a tile's diagonal. */
const metresLookedAhead = 1.7;
/** Keeps the page answering when the sliders ask for too much. */
const maxRays = 4_000_000;

/** @param {Tuning} tuning */
const coneOf = ({ fov, range, near }) => ({ fovDegrees: fov, range, nearRadius: near });
/** @param {number} guards */
const scratchFor = (guards) =>
  ({ goal: columns(guards), walking: new Uint8Array(guards), turning: new Uint8Array(guards) });

export class Senses {
  #sl;
  #walls;
  #obstacles;
  #smoke;
  #outline;
  #fog;
  /** @type {import("sightlane").Occluder2[]} */
  #occluders = [];
  #levelVersion = Symbol();
  #scratch = scratchFor(0);

  /** @param {typeof import("sightlane")} sl */
  constructor(sl) {
    this.#sl = sl;
    this.#walls = new sl.TileOccluder();
    this.#obstacles = new sl.TileOccluder();
    this.#smoke = new sl.ShapeOccluder2();
    this.#outline = new sl.ViewOutline2();
    this.#fog = new sl.TileFog();
    /** Every guard against every agent. */
    this.sight = new sl.Perception2();
    /** Every guard against the player. */
    this.tracker = new sl.Tracker2();
  }

  /** @param {import("./level.js").Level} level */
  useLevel({ version, width, height, tiles, clouds }) {
    if (version === this.#levelVersion) return;
    this.#levelVersion = version;
    const solid = new Uint8Array(tiles.length), obstacles = new Uint8Array(tiles.length);
    for (let tile = 0; tile < tiles.length; tile++) {
      if (isSolid(tiles[tile])) solid[tile] = 1;
      if (isObstacle(tiles[tile])) obstacles[tile] = 1;
    }
    this.#walls.set({ width, height }, solid);
    this.#obstacles.set({ width, height }, obstacles);
    this.#occluders = [this.#walls];
    if (clouds.length === 0) return;
    const { Shape2 } = this.#sl;
    this.#smoke.set(Shape2.withSightDepth(Shape2.circle(cloud.radius), cloud.sightDepth), { position: clouds });
    this.#occluders.push(this.#smoke);
  }

  /** The same frames then give the same bits on both. @param {Senses} other */
  takeMemories(other) { this.tracker.load(other.tracker.save()); }

  /**
   * Runs a frame. False if the cones hold too many agents for one, and `sight` and `tracker` are then stale.
   * @param {Crowd} crowd @param {Tuning} tuning @param {number} seconds @param {number} clock
   */
  step(crowd, tuning, seconds, clock) {
    if (tuning.walking) this.#walk(crowd, seconds);
    const guards = this.#observers(crowd, tuning);
    try {
      this.sight.update({ ...guards, self: "sameIndex" }, { position: crowd.position }, { maxRays });
    } catch (error) {
      if (error instanceof this.#sl.SightlaneError && error.status === "tooManyPairs") return false;
      throw error;
    }
    const frame = { seconds: clock, observerIds: crowd.ids, targetIds: [playerId] };
    this.tracker.update(guards, { position: crowd.player }, frame, { fillPerSecond: tuning.fill, drainPerSecond });
    return true;
  }

  /** Of every position, facing, sighting and meter. @param {Crowd} crowd */
  hash({ position, forward, ids }) {
    // FNV-1a, a word at a time.
    let sum = 0x811c9dc5;
    /** @param {number} word */
    const add = (word) => (sum = Math.imul(sum ^ word, 0x01000193));
    const meters = Float32Array.from(ids, (id) => this.tracker.contact(id, playerId)?.awareness ?? 0);
    for (const floats of [position.x, position.y, forward.x, forward.y, meters])
      new Int32Array(floats.buffer).forEach(add);
    this.sight.forEachPair((observer, target) => {
      add(observer);
      add(target);
    });
    return (sum >>> 0).toString(16).padStart(8, "0");
  }

  /** Why the selected guard does or does not see an agent.
   * @param {Crowd} crowd @param {Tuning} tuning @param {number} agent */
  explain(crowd, tuning, agent) {
    const guards = { ...this.#observers(crowd, tuning), self: /** @type {const} */ ("sameIndex") };
    return this.#sl.explain2(guards, { position: crowd.position }, crowd.selected, agent).reason;
  }

  /** What the selected guard sees, as a polygon. @param {Crowd} crowd @param {Tuning} tuning */
  outline({ position, forward, selected }, tuning) {
    this.#outline.update(vectorAt(position, selected), vectorAt(forward, selected), coneOf(tuning), this.#occluders);
    return this.#outline.pointsOf(0).toArray();
  }

  /** The tiles that the player sees, and which agents stand on them. @param {Crowd} crowd */
  light({ player, position }) {
    this.#fog.update(this.#walls, player, { x: 1, y: 0 }, { fovDegrees: 360, range: playerRange });
    const visible = this.#fog.visible(), { width, height } = this.#fog.grid, tiles = [];
    const [column, row] = [Math.floor(player.x), Math.floor(player.y)];
    for (let y = Math.max(row - playerRange, 0); y <= Math.min(row + playerRange, height - 1); y++)
      for (let x = Math.max(column - playerRange, 0); x <= Math.min(column + playerRange, width - 1); x++)
        if (visible.at(y * width + x)) tiles.push({ x, y });
    return { tiles, agents: this.#fog.visibleAt(position) };
  }

  /** @param {Crowd} crowd @param {Tuning} tuning */
  #observers({ eye, forward }, tuning) { return { eye, forward, cone: coneOf(tuning), occluders: this.#occluders }; }

  /** A guard walks on while the way ahead is clear, and otherwise turns.
   * @param {Crowd} crowd @param {number} seconds */
  #walk({ eye, forward, guards, selected }, seconds) {
    if (this.#scratch.walking.length !== guards) this.#scratch = scratchFor(guards);
    const sl = this.#sl, { goal, walking, turning } = this.#scratch;
    sl.addScaled2(eye, forward, metresLookedAhead, goal);
    sl.lineOfSight2(eye, goal, this.#obstacles, walking);
    sl.maskNot(walking, turning);
    walking[selected] = turning[selected] = 0;
    sl.addScaled2(eye, forward, metresPerSecond * seconds, eye, { where: walking });
    sl.scale2(forward, -1, goal);
    sl.rotateTowards2(forward, goal, radiansPerSecond * seconds, forward, { where: turning });
  }
}

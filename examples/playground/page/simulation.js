// The game, with nothing of the page in it.
import * as simd from "sightlane";
// `init` loads one module for each copy of the package, and the page compares the two.
import * as scalar from "sightlane-scalar";
import { Crowd, playerId } from "./crowd.js";
import { Senses } from "./senses.js";
import { makeTown } from "./town.js";

/** @typedef {import("./level.js").Level} Level */
/** @typedef {import("./level.js").Point} Point */
/** @typedef {import("./senses.js").Tuning} Tuning */
/** @typedef {import("sightlane").Backend} Backend */
/** @typedef {Record<Backend, {ms: number, hash: string}>} Race */
/** @typedef {ReturnType<Simulation["report"]>} Report */

export const Mark = { seesPlayer: 1, alert: 2, seenBySelected: 4, inFog: 8 };
/** In a longer step a guard could walk into a wall. */
export const maxSeconds = 0.1;
const townSide = 800, townGuards = 20000, tilesPerGuard = 20;

export class Simulation {
  fog = false;
  /** @type {Backend} */
  backend = "simd";
  /** Of the last report, for each agent. */
  marks = new Uint8Array();
  /** What each reset replaced. @type {{level: Level, crowd: Crowd}[]} */
  beforeResets = [];
  #senses = { simd: new Senses(simd), scalar: new Senses(scalar) };
  #clock = 0;
  #fits = false;

  /** @param {number} selectedId */
  static async load(selectedId) {
    const [loaded] = await Promise.all([simd.init(), scalar.init({ scalar: true })]);
    return new Simulation(selectedId, loaded === "simd");
  }

  /** @param {number} selectedId @param {boolean} hasSimd */
  constructor(selectedId, hasSimd) {
    this.hasSimd = hasSimd;
    this.level = makeTown(townSide);
    this.crowd = Crowd.start(this.level, townGuards, selectedId);
  }

  resetTown() {
    this.beforeResets.push({ level: this.level, crowd: this.crowd });
    this.enter(makeTown(townSide));
  }

  undoReset() {
    const before = this.beforeResets.pop();
    if (before) this.enter(before.level, before.crowd);
  }

  /** A small level gets fewer guards. @param {Level} level @param {Crowd} [crowd] */
  enter(level, crowd) {
    const guards = Math.min(Math.ceil(level.freeTiles / tilesPerGuard), townGuards);
    this.level = level;
    this.crowd = crowd ?? Crowd.start(level, guards, this.crowd.selectedId);
    this.#senses[this.backend].tracker.forgetTarget(playerId);
  }

  /** @param {Backend} backend */
  useBackend(backend) {
    if (backend !== this.backend) this.#senses[backend].takeMemories(this.#senses[this.backend]);
    this.backend = backend;
  }

  /** @param {number} guards */
  setGuards(guards) { this.crowd = this.crowd.resized(this.level, guards); }

  /** Changes the level, and leaves nobody inside a wall. @param {(level: Level) => void} change */
  edit(change) {
    change(this.level);
    this.crowd.leaveWalls(this.level);
  }

  /** Does nothing unless the point is free. @param {Point} at */
  placePlayer({ x, y }) {
    const stored = { x: Math.fround(x), y: Math.fround(y) };
    if (this.level.isFree(stored)) this.crowd.place(this.crowd.guards, stored);
  }

  /** Slides the player along walls. @param {Point} step Under a metre long. */
  pushPlayer(step) {
    this.placePlayer({ x: this.crowd.player.x + step.x, y: this.crowd.player.y });
    this.placePlayer({ x: this.crowd.player.x, y: this.crowd.player.y + step.y });
  }

  /** @param {Tuning} tuning @param {number} seconds */
  step(tuning, seconds) {
    this.#clock += seconds;
    this.#run(this.backend, this.crowd, tuning, seconds);
  }

  /** `step`, and the same frame on a copy with the other back end. Null if the frame is too heavy.
   * @param {Tuning} tuning @param {number} seconds @returns {Race | null} */
  race(tuning, seconds) {
    this.#clock += seconds;
    const twin = this.crowd.copy();
    this.#senses[this.backend === "simd" ? "scalar" : "simd"].takeMemories(this.#senses[this.backend]);
    /** @param {Backend} backend */
    const run = (backend) => {
      const crowd = backend === this.backend ? this.crowd : twin, ms = this.#run(backend, crowd, tuning, seconds);
      return this.#fits ? { ms, hash: this.#senses[backend].hash(crowd) } : null;
    };
    const onSimd = run("simd"), onScalar = run("scalar");
    return onSimd && onScalar && { simd: onSimd, scalar: onScalar };
  }

  /** What the frame that has just run found. @param {Tuning} tuning @param {number | null} askedId */
  report(tuning, askedId) {
    const { level, crowd } = this, senses = this.#senses[this.backend];
    const light = this.fog ? senses.light(crowd) : null, asked = askedId === null ? null : crowd.indexOf(askedId);
    this.marks = light ? light.agents.map((isLit) => (isLit ? 0 : Mark.inFog)) : new Uint8Array(crowd.guards + 1);
    const sight = this.#fits ? {
      sightings: senses.sight.pairCount,
      seen: senses.sight.targetsOf(crowd.selected).toArray(),
      outline: senses.outline(crowd, tuning),
      contact: senses.tracker.contact(crowd.selectedId, playerId),
      answer: asked === null ? null : { agent: asked, reason: senses.explain(crowd, tuning, asked) },
    } : null;
    if (sight) {
      for (const agent of sight.seen) this.marks[agent] |= Mark.seenBySelected;
      for (const guard of senses.sight.observersOf(crowd.guards)) {
        const isAlert = senses.tracker.contact(crowd.ids[guard], playerId)?.alert;
        this.marks[guard] |= Mark.seesPlayer | (isAlert ? Mark.alert : 0);
      }
    }
    return { level, crowd, tuning, sight, marks: this.marks, clock: this.#clock, litTiles: light?.tiles };
  }

  /** Returns the library's time, in milliseconds.
   * @param {Backend} backend @param {Crowd} crowd @param {Tuning} tuning @param {number} seconds */
  #run(backend, crowd, tuning, seconds) {
    this.#senses[backend].useLevel(this.level);
    const start = performance.now();
    this.#fits = this.#senses[backend].step(crowd, tuning, seconds, this.#clock);
    return performance.now() - start;
  }
}

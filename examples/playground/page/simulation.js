// The game in WebAssembly, as the rest of the page sees it. Lengths are in metres, and y points down.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{fov: number, range: number, near: number, fill: number, walking: boolean}} Tuning */
/** @typedef {Record<"scalar" | "wasm", {ms: number, hash: string}>} Race */
/**
 * @typedef {object} Report
 * @property {keyof Race} backend
 * @property {number} width
 * @property {number} height
 * @property {number} guards How many there are, which is also the player's index.
 * @property {number} selected
 * @property {boolean} fits False if the last frame was too heavy to run.
 * @property {number} sightings
 * @property {number[]} seen Whom the selected guard sees.
 * @property {number[]} outlineX The edge of what it sees.
 * @property {number[]} outlineY
 * @property {number[]} litTiles What the player sees, with fog of war.
 * @property {Point & {seen: boolean, alert: boolean, meter: number, secondsAgo: number} | null} contact
 *   What the selected guard knows of the player.
 * @property {Uint8Array} tiles This and the rest are views of the game's memory, which any call may move.
 * @property {Uint8Array} marks
 * @property {Float32Array} x
 * @property {Float32Array} y
 * @property {Float32Array} forwardX
 * @property {Float32Array} forwardY
 */

export const Tile = { open: 0, wall: 1, shutDoor: 2, openDoor: 3 };
export const Mark = { seesPlayer: 1, alert: 2, seenBySelected: 4, inFog: 8 };
const defaultGuards = 20000;
const maxFileMegabytes = 16;

/** Whether the browser accepts a module whose one function returns a v128. */
export function hasSimd() {
  const header = [0, 97, 115, 109, 1, 0, 0, 0];
  const signature = [1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0];
  const splatOfZero = [10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  const bytes = new Uint8Array([...header, ...signature, ...splatOfZero]);
  return typeof WebAssembly === "object" && WebAssembly.validate(bytes);
}

/** @param {Report} report @param {number} agent @returns {Point} */
export const positionOf = (report, agent) => ({ x: report.x[agent], y: report.y[agent] });

export class Simulation {
  /** Counts the changes to the tiles, so that their picture is made only when it is stale. */
  tileEdits = 0;
  fog = false;
  #game;

  static async load() {
    const { default: load } = await import("./game.js");
    return new Simulation(await load());
  }

  /** @param {import("./game.js").Exports} game */
  constructor(game) {
    this.#game = game;
    this.resetTown();
  }

  resetTown() {
    this.#game._play_town(defaultGuards);
    this.tileEdits++;
  }

  /** Throws the cause if the file is refused, and the old map then stays. @param {File} file */
  async loadMap(file) {
    if (file.size > maxFileMegabytes * 2 ** 20) throw new Error(`the file is larger than ${maxFileMegabytes} MB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const address = this.#game._play_file_buffer(bytes.length);
    this.#game.HEAPU8.set(bytes, address);
    const cause = this.#game.UTF8ToString(this.#game._play_load_map(defaultGuards));
    if (cause) throw new Error(cause);
    this.tileEdits++;
  }

  /** @param {Point} at @param {number} tile */
  setTile(at, tile) {
    this.#game._play_set_tile(Math.floor(at.x), Math.floor(at.y), tile);
    this.tileEdits++;
  }

  /** Opens or shuts the door at a point, and says whether there is one. @param {Point} at */
  swingDoor(at) {
    const { tiles, width } = this.report();
    const [x, y] = [Math.floor(at.x), Math.floor(at.y)];
    if (x < 0 || x >= width || ![Tile.shutDoor, Tile.openDoor].includes(tiles[y * width + x])) return false;
    this.#game._play_swing_door(x, y);
    this.tileEdits++;
    return true;
  }

  /** @param {Tuning} tuning */
  tune({ fov, range, near, fill, walking }) { this.#game._play_tune(fov, range, near, fill, walking); }
  /** @param {boolean} simd */
  useSimd(simd) { this.#game._play_use_simd(simd); }
  /** @param {number} guards */
  setGuards(guards) { this.#game._play_set_guards(guards); }
  /** @param {number} guard */
  select(guard) { this.#game._play_select(guard); }
  /** @param {Point} at */
  placePlayer(at) { this.#game._play_place_player(at.x, at.y); }
  /** @param {Point} step Under a metre long. */
  pushPlayer(step) { this.#game._play_push_player(step.x, step.y); }
  /** @param {number} seconds */
  step(seconds) { this.#game._play_step(seconds); }
  /** `step` on both back ends. @param {number} seconds @returns {Race | null} */
  race(seconds) { return JSON.parse(this.#game.UTF8ToString(this.#game._play_race(seconds))); }
  /** Why the selected guard does or does not see an agent. @param {number} agent */
  explain(agent) { return this.#game.UTF8ToString(this.#game._play_explain(agent)); }
  fixedSceneHash() { return this.#game.UTF8ToString(this.#game._play_fixed_scene_hash()); }

  /** @returns {Report} */
  report() {
    const raw = JSON.parse(this.#game.UTF8ToString(this.#game._play_report(this.fog)));
    const memory = this.#game.HEAPU8.buffer;
    return {
      ...raw,
      tiles: new Uint8Array(memory, raw.tiles, raw.width * raw.height),
      marks: new Uint8Array(memory, raw.marks, raw.guards + 1),
      x: new Float32Array(memory, raw.x, raw.guards + 1),
      y: new Float32Array(memory, raw.y, raw.guards + 1),
      forwardX: new Float32Array(memory, raw.forwardX, raw.guards),
      forwardY: new Float32Array(memory, raw.forwardY, raw.guards),
    };
  }
}

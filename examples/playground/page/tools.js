// What each tool does to the game. Points and reaches are in metres.
import { Tile, distance, isDoor } from "./level.js";
import { Mark } from "./simulation.js";

/** @typedef {import("./level.js").Point} Point */

/** @param {Point} a @param {Point} b @param {number} share */
export const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

export class Tools {
  tool = "play";
  /** Who was last asked about. @type {number | null} */
  askedId = null;
  /** Where the player is walking to. @type {Point | null} */
  goal = null;
  /** A click has asked, so pointing no longer does. */
  #isPinned = false;
  #simulation;
  #onSelect;

  /** @param {import("./simulation.js").Simulation} simulation @param {() => void} onSelect */
  constructor(simulation, onSelect) {
    this.#simulation = simulation;
    this.#onSelect = onSelect;
  }

  get paints() { return this.tool === "wall" || this.tool === "erase"; }

  /** Forgets what belonged to the last map. */
  reset() {
    this.goal = null;
    this.#pin(null);
  }

  /** @param {Point} at @param {number} reach */
  hover(at, reach) {
    if (this.#isPinned) return;
    const { crowd } = this.#simulation, agent = this.#agentNear(at, reach, crowd.guards + 1);
    if (agent !== null && agent !== crowd.selected) this.askedId = crowd.idOf(agent);
  }

  /** Uses the tool once. @param {Point} at @param {number} reach For agents. @param {number} doorReach */
  use(at, reach, doorReach) {
    const simulation = this.#simulation, { crowd, level } = simulation;
    if (this.paints) return this.paint([at, at]);
    if (this.tool === "ask") return this.#pin(this.#agentNear(at, 2 * reach, crowd.guards + 1));
    if (this.tool === "smoke") return level.clearSmoke(at) || level.addSmoke(at);

    const guard = this.tool === "play" ? this.#agentNear(at, reach, crowd.guards) : null;
    const door = this.#doorNear(at, guard === null ? doorReach : Math.min(doorReach, distance(at, crowd.at(guard))));
    if (door) simulation.edit(() => level.swingDoor(door));
    else if (this.tool === "door") simulation.edit(() => level.set(at, Tile.shutDoor));
    else if (guard !== null) this.#select(guard);
    else this.goal = at;
  }

  /** @param {Point[]} line */
  paint(line) {
    this.#simulation.edit((level) => {
      for (let end = 1; end < line.length; end++) {
        const steps = Math.ceil(4 * distance(line[end - 1], line[end])) + 1;
        for (let step = 0; step <= steps; step++) {
          const at = between(line[end - 1], line[end], step / steps);
          level.set(at, this.tool === "wall" ? Tile.wall : Tile.open);
          if (this.tool === "erase") level.clearSmoke(at);
        }
      }
    });
  }

  selectNearest() {
    const { crowd } = this.#simulation, guard = this.#agentNear(crowd.player, Infinity, crowd.guards);
    if (guard !== null) this.#select(guard);
  }

  /** @param {number} guard */
  #select(guard) {
    this.#simulation.crowd.selected = guard;
    this.#pin(null);
    this.#onSelect();
  }

  /** @param {number | null} agent */
  #pin(agent) {
    this.#isPinned = agent !== null;
    this.askedId = agent === null ? null : this.#simulation.crowd.idOf(agent);
  }

  /** The nearest of the first `count` agents that is in plain view.
   * @param {Point} at @param {number} reach @param {number} count */
  #agentNear(at, reach, count) {
    const { crowd, marks } = this.#simulation;
    let nearest = null, least = reach;
    for (let agent = 0; agent < count; agent++) {
      const metres = distance(at, crowd.at(agent));
      if (metres < least && !(marks[agent] & Mark.inFog)) [nearest, least] = [agent, metres];
    }
    return nearest;
  }

  /** @param {Point} at @param {number} reach From the door's edge. */
  #doorNear(at, reach) {
    const door = this.#simulation.level.nearestTile(at, isDoor, Math.ceil(reach));
    return door && Math.max(Math.abs(door.x - at.x), Math.abs(door.y - at.y)) - 0.5 <= reach ? door : null;
  }
}

// The walls, doors and smoke, which may change while the guards walk. A tile is a metre wide, and y points down.

/** @typedef {{x: number, y: number}} Point */

export const Tile = { open: 0, wall: 1, shutDoor: 2, openDoor: 3, water: 4 };
/** In metres. Sight fades to nothing over `sightDepth` of smoke. */
export const cloud = { radius: 3, sightDepth: 4 };

/** @param {number} tile */
export const isSolid = (tile) => tile === Tile.wall || tile === Tile.shutDoor;
/** Water lets sight through, but nobody stands on it. @param {number} tile */
export const isObstacle = (tile) => isSolid(tile) || tile === Tile.water;
/** @param {number} tile */
export const isDoor = (tile) => tile === Tile.shutDoor || tile === Tile.openDoor;
/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** A map inside a fence that cannot be erased, so that nobody walks off it. */
export class Level {
  /** The centres of the smoke. @type {Point[]} */
  clouds = [];
  freeTiles = 0;
  /** A new one with each change, so that what is made from the level is made again only when it is stale. */
  version = Symbol();

  /** It starts as all wall. The fence is added to the sides. @param {number} width @param {number} height */
  constructor(width, height) {
    this.width = width + 2;
    this.height = height + 2;
    this.tiles = new Uint8Array(this.width * this.height).fill(Tile.wall);
  }

  /** @param {Point} at */
  #isInside({ x, y }) { return x >= 1 && y >= 1 && x < this.width - 1 && y < this.height - 1; }
  /** @param {Point} at */
  #indexOf({ x, y }) { return Math.floor(y) * this.width + Math.floor(x); }

  /** The fence and all beyond it are walls. @param {Point} at */
  tileAt(at) { return this.#isInside(at) ? this.tiles[this.#indexOf(at)] : Tile.wall; }
  /** @param {Point} at */
  isFree(at) { return !isObstacle(this.tileAt(at)); }

  /** Leaves the fence alone, and the last free tile. @param {Point} at @param {number} tile */
  set(at, tile) {
    const freeTiles = this.freeTiles + Number(!isObstacle(tile)) - Number(this.isFree(at));
    if (!this.#isInside(at) || (freeTiles === 0 && this.isFree(at)) || this.tileAt(at) === tile) return;
    this.tiles[this.#indexOf(at)] = tile;
    this.freeTiles = freeTiles;
    this.version = Symbol();
  }

  /** Opens or shuts a door, and every door that is joined to it. @param {Point} door */
  swingDoor(door) {
    const before = this.tileAt(door), joined = [door];
    for (const { x, y } of joined) {
      if (this.tileAt({ x, y }) !== before) continue;
      this.set({ x, y }, before === Tile.shutDoor ? Tile.openDoor : Tile.shutDoor);
      if (this.tileAt({ x, y }) === before) return;
      joined.push({ x: x - 1, y }, { x: x + 1, y }, { x, y: y - 1 }, { x, y: y + 1 });
    }
  }

  /** @param {Point} at */
  addSmoke(at) {
    this.clouds.push(at);
    this.version = Symbol();
  }

  /** Removes the clouds that cover a point, and says whether there were any. @param {Point} at */
  clearSmoke(at) {
    const left = this.clouds.filter((centre) => distance(centre, at) > cloud.radius);
    if (left.length === this.clouds.length) return false;
    this.clouds = left;
    this.version = Symbol();
    return true;
  }

  /**
   * The centre of the nearest tile of a kind, in the smallest square round a point that has one.
   * @param {Point} at @param {(tile: number) => boolean} isWanted @param {number} reach In tiles.
   */
  nearestTile(at, isWanted, reach) {
    const [x, y] = [Math.floor(at.x) + 0.5, Math.floor(at.y) + 0.5];
    for (let ring = 0; ring <= reach; ring++) {
      const edge = [];
      for (let along = -ring; along <= ring; along++)
        for (const out of [-ring, ring]) edge.push({ x: x + along, y: y + out }, { x: x + out, y: y + along });
      const found = edge.filter((centre) => isWanted(this.tileAt(centre)));
      if (found.length > 0) return found.sort((a, b) => distance(a, at) - distance(b, at))[0];
    }
    return null;
  }

  /** @param {Point} at */
  nearestFree(at) {
    return this.nearestTile(at, (tile) => !isObstacle(tile), Math.max(this.width, this.height)) ?? at;
  }

  /** Gives a function that picks a point in a tile that is free now. @param {import("./dice.js").Dice} dice */
  pointPicker(dice) {
    const free = new Uint32Array(this.freeTiles);
    for (let tile = 0, count = 0; count < free.length; tile++) if (!isObstacle(this.tiles[tile])) free[count++] = tile;
    /** @param {number} edge */
    const inside = (edge) => edge + 0.01 + 0.98 * dice.fraction();
    return () => {
      const tile = free[dice.between(0, free.length - 1)];
      return { x: inside(tile % this.width), y: inside(Math.floor(tile / this.width)) };
    };
  }
}

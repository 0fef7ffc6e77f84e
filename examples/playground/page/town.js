// Streets between blocks of solid houses, halls with doors, and squares with pillars.
import { Dice } from "./dice.js";
import { Level, Tile } from "./level.js";

/** @typedef {[x: number, y: number, width: number, height: number]} Lot */

/** @param {number} side */
export function makeTown(side) {
  const level = new Level(side, side), dice = new Dice();

  /** @param {number} tile @param {Lot} lot */
  function fill(tile, [left, top, width, height]) {
    for (let y = top; y < top + height; y++) for (let x = left; x < left + width; x++) level.set({ x, y }, tile);
  }

  /** @param {Lot} lot */
  function house([x, y, width, height]) {
    const yardWidth = dice.between(0, width >> 1), yardHeight = dice.between(2, height >> 1);
    const [right, bottom] = [dice.between(0, 1), dice.between(0, 1)];
    fill(Tile.wall, [x, y, width, height]);
    fill(Tile.open, [x + right * (width - yardWidth), y + bottom * (height - yardHeight), yardWidth, yardHeight]);
  }

  /** @param {Lot} lot */
  function hall([x, y, width, height]) {
    const far = dice.between(0, 1);
    fill(Tile.wall, [x, y, width, height]);
    fill(Tile.open, [x + 1, y + 1, width - 2, height - 2]);
    fill(Tile.shutDoor, [x + dice.between(2, width - 4), y + far * (height - 1), 2, 1]);
    fill(Tile.shutDoor, [x + far * (width - 1), y + dice.between(2, height - 4), 1, 2]);
  }

  /** @param {Lot} lot */
  function square([x, y, width, height]) {
    for (let down = 2; down + 3 < height; down += 6)
      for (let across = 2; across + 3 < width; across += 6) {
        const size = dice.between(-1, 2);
        fill(Tile.wall, [x + across, y + down, size, size]);
      }
  }

  /** Alleys cut a block into lots from 7 to 20 tiles a side. @param {Lot} lot @returns {void} */
  function block(lot) {
    const [x, y, width, height] = lot, longer = Math.max(width, height), least = 7, alley = 3;
    if (longer <= 20) {
      const use = dice.fraction();
      return (use < 0.4 ? house : use < 0.7 ? hall : square)(lot);
    }
    const cut = dice.between(least, longer - least - alley), rest = longer - cut - alley;
    block(width === longer ? [x, y, cut, height] : [x, y, width, cut]);
    block(width === longer ? [x + cut + alley, y, rest, height] : [x, y + cut + alley, width, rest]);
  }

  /** The start and length of each block along one axis. Streets take the rest. */
  function stretches() {
    const found = [];
    for (let start = 3, length; start < side; start += length + dice.between(5, 9)) {
      length = dice.between(16, 36);
      found.push([start, length]);
    }
    return found;
  }

  fill(Tile.open, [1, 1, side, side]);
  const columns = stretches();
  for (const [y, height] of stretches()) for (const [x, width] of columns) block([x, y, width, height]);
  return level;
}

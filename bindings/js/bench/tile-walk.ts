// The peer in plain JavaScript: the grid, and a walk over the tiles of each ray.
import { coneSearch } from "./grid.ts";
import type { Contender, Town } from "./town.ts";

// The walk is in fixed point, which needs no division, and no branch to choose a step.
const bits = 12;
const one = 1 << bits;

export function tileWalk(town: Town): Contender {
  const { side, solid } = town;
  const inCones = coneSearch(town);

  function isClear(fromX: number, fromY: number, toX: number, toY: number): boolean {
    const signX = (toX - fromX) >> 31;
    const signY = (toY - fromY) >> 31;
    const dx = Math.abs(toX - fromX);
    const dy = Math.abs(toY - fromY);
    const stepX = signX | 1;
    const stepY = Math.imul(signY | 1, side);
    // Below zero while the next edge that the ray meets is one between columns. An end is in the middle of its unit.
    let lead =
      (Math.imul(~(fromX ^ signX) & (one - 1), dy) - Math.imul(~(fromY ^ signY) & (one - 1), dx) + ((dy - dx) >> 1)) |
      0;
    let tile = (Math.imul(fromY >> bits, side) + (fromX >> bits)) | 0;
    const steps = Math.abs((toX >> bits) - (fromX >> bits)) + Math.abs((toY >> bits) - (fromY >> bits));
    for (let step = 1; step < steps; ++step) {
      const isAlongX = lead >> 31;
      tile = (tile + stepY + ((stepX - stepY) & isAlongX)) | 0;
      lead = (lead - (dx << bits) + (((dx + dy) << bits) & isAlongX)) | 0;
      if (solid[tile] !== 0) return false;
    }
    return true;
  }

  return (frame, pairs) => {
    const { x, y } = frame.position;
    let length = 0;
    for (let i = 0, end = inCones(frame, pairs); i < end; i += 2) {
      const observer = (pairs[length] = pairs[i]);
      const target = (pairs[length + 1] = pairs[i + 1]);
      if (isClear((x[observer] * one) | 0, (y[observer] * one) | 0, (x[target] * one) | 0, (y[target] * one) | 0))
        length += 2;
    }
    return length;
  };
}

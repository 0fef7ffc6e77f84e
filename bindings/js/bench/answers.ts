// Compares two contenders' pairs. They may differ only where a pair lies on the edge of a cone or of a wall.
import { range, type Frame, type Town } from "./town.ts";

/** Whether the pair is seen once the cone has grown by `slack` and each block has shrunk by it. */
function sees(town: Town, { position: { x, y }, forward }: Frame, from: number, to: number, slack: number): boolean {
  const [dx, dy] = [x[to] - x[from], y[to] - y[from]];
  const along = dx * forward.x[from] + dy * forward.y[from];
  const across = Math.abs(dx * forward.y[from] - dy * forward.x[from]);
  if (from === to || Math.hypot(dx, dy) > range + slack || (across - along) * Math.SQRT1_2 > slack) return false;
  return town.blocks.every(({ left, top, right, bottom }) => {
    const atX = [left + slack, right - slack].map((face) => (face - x[from]) / dx);
    const atY = [top + slack, bottom - slack].map((face) => (face - y[from]) / dy);
    return Math.max(Math.min(...atX), Math.min(...atY), 0) > Math.min(Math.max(...atX), Math.max(...atY), 1);
  });
}

/** How many pairs just one of the answers has. It throws for one that is further than `slack` from every edge. */
export function countDifferences(town: Town, frame: Frame, answers: Uint32Array[], slack: number): number {
  const count = town.agents.length;
  const [first, second] = answers.map((pairs) => {
    const keys = new Set<number>();
    for (let i = 0; i < pairs.length; i += 2) keys.add(pairs[i] * count + pairs[i + 1]);
    if (keys.size === 0 || 2 * keys.size !== pairs.length) throw new Error("An answer is empty, or has a pair twice");
    return keys;
  });
  const differences = first.symmetricDifference(second);
  for (const key of differences) {
    const [from, to] = [Math.floor(key / count), key % count];
    if (sees(town, frame, from, to, slack) === sees(town, frame, from, to, -slack))
      throw new Error(`The answers differ on whether agent ${from} of ${count} sees ${to}, which is at no edge`);
  }
  return differences.size;
}

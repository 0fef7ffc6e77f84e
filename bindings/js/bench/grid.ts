// What both peers do before they test walls: find who is in whose cone, by a uniform grid that is sorted each frame.
import { range, type Contender, type Town } from "./town.ts";

const cellsPerTile = 1 / 8;

export function coneSearch({ side, agents: { length: count } }: Town): Contender {
  const width = Math.ceil(side * cellsPerTile);
  const starts = new Int32Array(width * width + 1);
  const cells = new Int32Array(count);
  const ids = new Int32Array(count);
  const xs = new Float64Array(count);
  const ys = new Float64Array(count);
  const cellOf = (place: number) => Math.min(Math.max((place * cellsPerTile) | 0, 0), width - 1);

  // How far a cone of 90 degrees reaches along an axis, from its forward's parts along that axis and across it.
  const reach = (along: number, across: number) =>
    along > Math.SQRT1_2 ? range : Math.max((along + Math.abs(across)) * Math.SQRT1_2 * range, 0);

  return ({ position: { x, y }, forward }, pairs) => {
    starts.fill(0);
    for (let i = 0; i < count; ++i) ++starts[(cells[i] = cellOf(y[i]) * width + cellOf(x[i]))];
    for (let cell = 1; cell < starts.length; ++cell) starts[cell] += starts[cell - 1];
    for (let i = 0; i < count; ++i) {
      const slot = --starts[cells[i]];
      ids[slot] = i;
      xs[slot] = x[i];
      ys[slot] = y[i];
    }

    let length = 0;
    for (let slot = 0; slot < count; ++slot) {
      const observer = ids[slot];
      const eyeX = xs[slot];
      const eyeY = ys[slot];
      const aheadX = forward.x[observer];
      const aheadY = forward.y[observer];
      const left = cellOf(eyeX - reach(-aheadX, aheadY));
      const right = cellOf(eyeX + reach(aheadX, aheadY));
      const bottom = cellOf(eyeY + reach(aheadY, aheadX));
      for (let row = cellOf(eyeY - reach(-aheadY, aheadX)); row <= bottom; ++row)
        for (let other = starts[row * width + left], end = starts[row * width + right + 1]; other < end; ++other) {
          const dx = xs[other] - eyeX;
          const dy = ys[other] - eyeY;
          const squared = dx * dx + dy * dy;
          const along = dx * aheadX + dy * aheadY;
          // It writes every pair and keeps some, since a branch here is hard to predict.
          pairs[length] = observer;
          pairs[length + 1] = ids[other];
          length += (+(squared <= range * range) & +(2 * along * Math.abs(along) > squared)) << 1;
        }
    }
    return length;
  };
}

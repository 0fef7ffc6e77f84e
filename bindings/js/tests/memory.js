import { answers } from "./answers.js";
import { Random } from "./random.js";

export const most = 131;
const before = Uint8Array.from(answers("memory")[0]);
const offsets = Object.fromEntries(answers("field"));

/** A copy of kernel_calls.hpp's Memory, and typed arrays into it. */
export class Memory {
  bytes = before.slice();

  array(Type, field, length, first = 0) {
    return new Type(this.bytes.buffer, Number(offsets[field]) + first * Type.BYTES_PER_ELEMENT, length);
  }

  words(field, length, first) {
    return this.array(Uint32Array, field, length, first);
  }

  floats(field, row, length) {
    return this.array(Float32Array, field, length, row * (most + 1));
  }

  columns(width, field, firstRow, length) {
    const axes = [..."xyzw"].slice(0, width);
    return Object.fromEntries(axes.map((axis, i) => [axis, this.floats(field, firstRow + i, length)]));
  }

  vectors(width, k, length) {
    return this.columns(width, "inputs", 4 * k, length);
  }

  vector(width, k) {
    return Object.fromEntries(Object.entries(this.vectors(width, k, 1)).map(([axis, [value]]) => [axis, value]));
  }

  mask(k, length) {
    const words = this.words("masks", 6, 6 * k);
    return Uint8Array.from({ length }, (_, i) => (words[i >> 5] >> (i & 31)) & 1);
  }

  /** As a kernel does, it clears the rest of the last word. */
  setMask(k, flags) {
    const words = this.words("masks", 2 * Math.ceil(flags.length / 64), 6 * k).fill(0);
    flags.forEach((flag, i) => (words[i >> 5] |= flag << (i & 31)));
  }
}

/** The memory holds cones packed, so their angles are drawn again as `make_memory` drew them. */
function drawCones() {
  const random = new Random(7);
  for (let draw = 0; draw < 3 * most + 3 * 3 + 8 * 4 * (most + 1); ++draw) random.next();
  return Array.from({ length: most }, () => {
    const cone = { fovDegrees: random.positive(8), range: 3 };
    random.next();
    return cone;
  });
}

export const cones = drawCones();

export const physics = [5, 7].map(
  (period) => (from, to, observer, target) => (from.x < 0 && to.y > 0) || (observer + 2 * target) % period === 0,
);

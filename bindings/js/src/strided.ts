// The kind of a field in an interleaved buffer.
import { frame, type Kind } from "./call.js";
import { refuse, refuseType } from "./errors.js";
import { u32, u8 } from "./heap.js";
import { copyFlags, copyOut } from "./lists.js";
import { checkId } from "./values.js";

type StridedData = Float32ArrayConstructor | Float64ArrayConstructor | Uint32ArrayConstructor;

/** Its size is the count of elements whose `width` numbers all lie in the data. */
export function strided(type: StridedData, width: number, isOutput: boolean): Kind {
  return {
    size: 12,
    write(at, value, name) {
      const { data, stride, offset = 0 } = (value ?? {}) as { data: unknown; stride: unknown; offset: unknown };
      if (!(data instanceof type)) refuseType(`${name}.data`, data, `a ${type.name}`);
      const step = checkId(stride, `${name}.stride`);
      const start = checkId(offset, `${name}.offset`);
      if (step < width || step >= 2 ** 28)
        refuse(`${name}.stride is ${step}; give the length of an element, from ${width}`);
      const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
      const copy = copyFlags(bytes, name);
      const count = Math.max(Math.floor((data.length - start - width) / step) + 1, 0);
      u32.set(
        [copy + Math.min(start, data.length) * data.BYTES_PER_ELEMENT, step * data.BYTES_PER_ELEMENT, count],
        at >> 2,
      );
      frame.count ??= count;
      if (isOutput) frame.copiesBack.push(() => copyOut(u8, copy, bytes));
    },
  };
}

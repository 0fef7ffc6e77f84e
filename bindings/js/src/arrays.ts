// The kinds of arrays of numbers, flags and records.
import { type Kind } from "./call.js";
import { refuseType } from "./errors.js";
import { allocateZeros, f32, u32, u8 } from "./heap.js";
import {
  bitAt,
  copyFlags,
  copyFloats,
  copyFloatsOut,
  copyIds,
  copyMask,
  copyOut,
  copyWords,
  holding,
  input,
  isList,
  span,
  view,
} from "./lists.js";
import { float, id, uint32 } from "./values.js";

export const floatView = view(copyFloats, float);
export const uint32View = view(copyWords, uint32);
export const uint64View = view(copyIds, id);
export const uint8View = view(copyFlags);
export const maskView = view(copyMask);

export const byteView: Kind = {
  size: uint8View.size,
  write(at, value, name) {
    if (!(value instanceof Uint8Array)) refuseType(name, value, "a Uint8Array");
    uint8View.write(at, value, name);
  },
};

/** One record stands for a list of one. */
export function recordView(element: Kind): Kind {
  const many = view((list, name) => {
    const data = allocateZeros(element.size * list.length);
    for (let i = 0; i < list.length; ++i) element.write(data + i * element.size, list[i], name);
    return data;
  }, element);
  return { ...many, write: (at, value, name) => many.write(at, isList(value) ? value : [value], name) };
}

export const floatSpan = span(
  copyFloatsOut,
  (data, list) => copyOut(f32, data >> 2, list),
  (count) => new Float32Array(count),
);

export const uint32Span = span(
  holding([Uint32Array, Int32Array, Float64Array], copyWords),
  (data, list) => copyOut(u32, data >> 2, list),
  (count) => new Uint32Array(count),
);

export const byteSpan = span(
  holding([Uint8Array], copyFlags),
  (data, list) => copyOut(u8, data, list),
  (count) => new Uint8Array(count),
);

export const maskSpan = span(
  copyMask,
  (data, list) => {
    for (let i = 0; i < list.length; ++i) list[i] = bitAt(data, i);
  },
  (count) => new Uint8Array(count),
);

export const floatIn = input(floatView, float, isList);
export const uint32In = input(uint32View, uint32, isList);

export const self: Kind = {
  size: uint32In.size + 4,
  write(at, value, name) {
    if (value === "sameIndex") u8[at + uint32In.size] = 1;
    else if (typeof value === "number" || isList(value)) uint32In.write(at, value, name);
    else refuseType(name, value, '"sameIndex", or a target index for each observer');
  },
};

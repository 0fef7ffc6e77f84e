// How a list of any form is copied in and out, and the makers of the kinds of arrays.
import { frame, type Kind } from "./call.js";
import { refuseType } from "./errors.js";
import { allocate, allocateZeros, f32, u32, u8 } from "./heap.js";
import { View } from "./objects.js";
import { checkId, checkNumber, checkWord, writeId } from "./values.js";

export type List = { readonly length: number; [index: number]: unknown };

export function isList(value: unknown): boolean {
  return (
    typeof value === "object" && value !== null && (value instanceof View || typeof (value as List).length === "number")
  );
}

export function listOf(value: unknown, name: string, wanted = "an array"): List {
  if (!isList(value)) refuseType(name, value, wanted);
  return value instanceof View ? value.toArray() : (value as List);
}

function writeView(at: number, data: number, length: number): void {
  u32[at >> 2] = data;
  u32[(at >> 2) + 1] = length;
}

/** Copies a list into scratch memory, and returns where. */
type Copier = (list: List, name: string) => number;

export const copyFloats: Copier = (list, name) => {
  const data = allocate(4 * list.length);
  if (list instanceof Float32Array || list instanceof Float64Array) f32.set(list, data >> 2);
  else for (let i = 0; i < list.length; ++i) f32[(data >> 2) + i] = checkNumber(list[i], name, i);
  return data;
};

export const copyWords: Copier = (list, name) => {
  const data = allocate(4 * list.length);
  if (list instanceof Uint32Array || list instanceof Int32Array || list instanceof Uint16Array)
    u32.set(list, data >> 2);
  else for (let i = 0; i < list.length; ++i) u32[(data >> 2) + i] = checkWord(list[i], name, i);
  return data;
};

export const copyIds: Copier = (list, name) => {
  const data = allocate(8 * list.length);
  for (let i = 0; i < list.length; ++i) writeId(data + 8 * i, checkId(list[i], name, i));
  return data;
};

function checkFlag(value: unknown, name: string, index: number): number {
  if (typeof value !== "number" && typeof value !== "boolean") refuseType(name, value, "a number or a boolean", index);
  return value ? 1 : 0;
}

export const copyFlags: Copier = (list, name) => {
  const data = allocate(list.length);
  if (list instanceof Uint8Array) u8.set(list, data);
  else for (let i = 0; i < list.length; ++i) u8[data + i] = checkFlag(list[i], name, i);
  return data;
};

export const copyMask: Copier = (list, name) => {
  const data = allocateZeros(8 * Math.ceil(list.length / 64));
  for (let i = 0; i < list.length; ++i) u8[data + (i >> 3)] |= checkFlag(list[i], name, i) << (i & 7);
  return data;
};

export function bitAt(data: number, i: number): number {
  return (u8[data + (i >> 3)] >> (i & 7)) & 1;
}

export function view(copy: Copier, element?: Kind): Kind {
  return {
    size: 8,
    write(at, value, name) {
      const list = listOf(value, name);
      frame.count ??= list.length;
      writeView(at, copy(list, name), list.length);
    },
    read(at, owner) {
      const data = u32[at >> 2];
      return new View(
        owner,
        u32[(at >> 2) + 1],
        element ? (i) => element.read!(data + i * element.size, owner) : (i) => bitAt(data, i),
      );
    },
  };
}

/** What it holds goes in too, since a call may leave some elements as they were. */
export function span(
  copy: Copier,
  copyBack: (data: number, list: List) => void,
  make: (count: number) => unknown,
): Kind {
  return {
    size: 8,
    make,
    write(at, value, name) {
      if (value instanceof View) refuseType(name, value, "an array of your own");
      const list = listOf(value, name);
      const data = copy(filled(list), name);
      writeView(at, data, list.length);
      frame.copiesBack.push(() => copyBack(data, list));
    },
  };
}

/** `new Array(n)` has holes, and is a fair output. */
export function filled(list: List): List {
  return Array.isArray(list) && list.includes(undefined) ? Array.from(list, (value) => value ?? 0) : list;
}

export function copyOut(from: Float32Array | Uint32Array | Uint8Array, first: number, list: List): void {
  if (ArrayBuffer.isView(list)) (list as unknown as Float32Array).set(from.subarray(first, first + list.length));
  else for (let i = 0; i < list.length; ++i) list[i] = from[first + i];
}

/** A typed output must be able to hold the results. */
export function holding(types: (new () => unknown)[], copy: Copier): Copier {
  return (list, name) => {
    if (ArrayBuffer.isView(list) && !types.some((type) => list instanceof type))
      refuseType(name, list, `a ${types[0].name} or a plain array`);
    return copy(list, name);
  };
}

export const copyFloatsOut = holding([Float32Array, Float64Array], copyFloats);

/** A view, a value and a flag. It clears the first, where a default marks a member as unset. */
export function input(many: Kind, one: Kind, isMany: (value: unknown) => boolean): Kind {
  return {
    size: many.size + one.size + 4,
    write(at, value, name) {
      const isSingle = !isMany(value);
      u8.fill(0, at, at + many.size);
      if (isSingle) one.write(at + many.size, value, name);
      else many.write(at, value, name);
      u8[at + many.size + one.size] = Number(isSingle);
    },
  };
}

// The kinds of arrays: views that a call reads, inputs that are one value or many, and spans that it writes.
import { frame, type Kind } from "./call.js";
import { refuse, refuseType } from "./errors.js";
import { allocate, allocateZeros, f32, u32, u8 } from "./heap.js";
import { View } from "./objects.js";
import {
  axes,
  checkId,
  checkNumber,
  checkWord,
  float,
  id,
  quat,
  uint32,
  vec2,
  vec3,
  writeCone,
  writeId,
} from "./values.js";

type List = { readonly length: number; [index: number]: unknown };
type Point = Record<string, unknown>;

function isList(value: unknown): boolean {
  return (
    typeof value === "object" && value !== null && (value instanceof View || typeof (value as List).length === "number")
  );
}

function listOf(value: unknown, name: string, wanted = "an array"): List {
  if (!isList(value)) refuseType(name, value, wanted);
  return value instanceof View ? value.toArray() : (value as List);
}

function writeView(at: number, data: number, length: number): void {
  u32[at >> 2] = data;
  u32[(at >> 2) + 1] = length;
}

/** Copies a list into scratch memory, and returns where. */
type Copier = (list: List, name: string) => number;

const copyFloats: Copier = (list, name) => {
  const data = allocate(4 * list.length);
  if (list instanceof Float32Array || list instanceof Float64Array) f32.set(list, data >> 2);
  else for (let i = 0; i < list.length; ++i) f32[(data >> 2) + i] = checkNumber(list[i], name, i);
  return data;
};

const copyWords: Copier = (list, name) => {
  const data = allocate(4 * list.length);
  if (list instanceof Uint32Array || list instanceof Int32Array || list instanceof Uint16Array)
    u32.set(list, data >> 2);
  else for (let i = 0; i < list.length; ++i) u32[(data >> 2) + i] = checkWord(list[i], name, i);
  return data;
};

const copyIds: Copier = (list, name) => {
  const data = allocate(8 * list.length);
  for (let i = 0; i < list.length; ++i) writeId(data + 8 * i, checkId(list[i], name, i));
  return data;
};

function checkFlag(value: unknown, name: string, index: number): number {
  if (typeof value !== "number" && typeof value !== "boolean") refuseType(name, value, "a number or a boolean", index);
  return value ? 1 : 0;
}

const copyFlags: Copier = (list, name) => {
  const data = allocate(list.length);
  if (list instanceof Uint8Array) u8.set(list, data);
  else for (let i = 0; i < list.length; ++i) u8[data + i] = checkFlag(list[i], name, i);
  return data;
};

const copyMask: Copier = (list, name) => {
  const data = allocateZeros(8 * Math.ceil(list.length / 64));
  for (let i = 0; i < list.length; ++i) u8[data + (i >> 3)] |= checkFlag(list[i], name, i) << (i & 7);
  return data;
};

function bitAt(data: number, i: number): number {
  return (u8[data + (i >> 3)] >> (i & 7)) & 1;
}

function view(copy: Copier, element?: Kind): Kind {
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

export const floatView = view(copyFloats, float);
export const uint32View = view(copyWords, uint32);
export const uint64View = view(copyIds, id);
export const uint8View = view(copyFlags);
export const maskView = view(copyMask);

export const byteView = view((list, name) => {
  if (!(list instanceof Uint8Array)) refuseType(name, list, "a Uint8Array");
  return copyFlags(list, name);
});

/** One record stands for a list of one. */
export function recordView(element: Kind): Kind {
  const many = view((list, name) => {
    const data = allocateZeros(element.size * list.length);
    for (let i = 0; i < list.length; ++i) element.write(data + i * element.size, list[i], name);
    return data;
  }, element);
  return { ...many, write: (at, value, name) => many.write(at, isList(value) ? value : [value], name) };
}

/** What it holds goes in too, since a call may leave some elements as they were. */
function span(copy: Copier, copyBack: (data: number, list: List) => void, make: (count: number) => unknown): Kind {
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
function filled(list: List): List {
  return Array.isArray(list) && list.includes(undefined) ? Array.from(list, (value) => value ?? 0) : list;
}

function copyOut(from: Float32Array | Uint32Array | Uint8Array, first: number, list: List): void {
  if (ArrayBuffer.isView(list)) (list as unknown as Float32Array).set(from.subarray(first, first + list.length));
  else for (let i = 0; i < list.length; ++i) list[i] = from[first + i];
}

/** A typed output must be able to hold the results. */
function holding(types: (new () => unknown)[], copy: Copier): Copier {
  return (list, name) => {
    if (ArrayBuffer.isView(list) && !types.some((type) => list instanceof type))
      refuseType(name, list, `a ${types[0].name} or a plain array`);
    return copy(list, name);
  };
}

const copyFloatsOut = holding([Float32Array, Float64Array], copyFloats);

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

// The loops over objects name each component, which keeps them free of garbage.
function readPoints(points: List, width: number, first: number, name: string): void {
  const count = points.length;
  for (let i = 0; i < count; ++i) {
    const point = points[i] as Point | undefined;
    if (
      typeof point?.x !== "number" ||
      typeof point.y !== "number" ||
      (width > 2 && typeof point.z !== "number") ||
      (width > 3 && typeof point.w !== "number")
    )
      refuseType(name, point, `an object with the numbers ${axes.slice(0, width).join(", ")}`, i);
    f32[first + i] = point.x;
    f32[first + count + i] = point.y;
    if (width > 2) f32[first + 2 * count + i] = point.z as number;
    if (width > 3) f32[first + 3 * count + i] = point.w as number;
  }
}

function writePoints(points: List, width: number, first: number): void {
  const count = points.length;
  for (let i = 0; i < count; ++i) {
    const point = points[i] as Point;
    point.x = f32[first + i];
    point.y = f32[first + count + i];
    if (width > 2) point.z = f32[first + 2 * count + i];
    if (width > 3) point.w = f32[first + 3 * count + i];
  }
}

/** Writes a pointer for each component, and then the count. With `isOutput`, it arranges the copy back. */
function writeVectors(at: number, width: number, value: unknown, name: string, isOutput: boolean): number {
  const copy = isOutput ? copyFloatsOut : copyFloats;
  const hasColumns = typeof value === "object" && value !== null && isList((value as Point).x);
  if (hasColumns) {
    const count = listOf((value as Point).x, name).length;
    for (let c = 0; c < width; ++c) {
      const column = listOf((value as Point)[axes[c]], `${name}.${axes[c]}`);
      if (column.length !== count) refuse(`the components of ${name} differ in length; give them all one length`);
      const data = copy(isOutput ? filled(column) : column, name);
      u32[(at >> 2) + c] = data;
      if (isOutput) frame.copiesBack.push(() => copyOut(f32, data >> 2, column));
    }
    return (u32[(at >> 2) + width] = count);
  }

  if (isOutput && value instanceof View) refuseType(name, value, "an array of your own");
  const list = listOf(value, name, `vectors with ${axes.slice(0, width).join(", ")}`);
  const isFlat = typeof list[0] === "number";
  const count = isFlat ? list.length / width : list.length;
  if (!Number.isInteger(count)) refuse(`${name} has ${list.length} numbers; give ${width} for each vector`);
  const flat = isFlat ? copy(list, name) >> 2 : 0;
  const first = allocate(4 * width * count) >> 2;
  if (isFlat)
    for (let c = 0; c < width; ++c)
      for (let i = 0; i < count; ++i) u32[first + c * count + i] = u32[flat + i * width + c];
  else readPoints(list, width, first, name);
  if (isOutput)
    frame.copiesBack.push(() => {
      if (!isFlat) return writePoints(list, width, first);
      for (let c = 0; c < width; ++c) for (let i = 0; i < count; ++i) list[i * width + c] = f32[first + c * count + i];
    });
  for (let c = 0; c < width; ++c) u32[(at >> 2) + c] = 4 * (first + c * count);
  return (u32[(at >> 2) + width] = count);
}

function vectorView(width: number): Kind {
  return {
    size: 4 * width + 4,
    write(at, value, name) {
      const count = writeVectors(at, width, value, name, false);
      frame.count ??= count;
    },
    read(at, owner) {
      const [x, y, z] = u32.subarray(at >> 2);
      const component = (array: number, i: number) => f32[(array >> 2) + i];
      return new View(owner, u32[(at >> 2) + width], (i) =>
        width === 2
          ? { x: component(x, i), y: component(y, i) }
          : { x: component(x, i), y: component(y, i), z: component(z, i) },
      );
    },
  };
}

function vectorSpan(width: number): Kind {
  return {
    size: 4 * width + 4,
    write: (at, value, name) => void writeVectors(at, width, value, name, true),
    make: (count) => Object.fromEntries(axes.slice(0, width).map((axis) => [axis, new Float32Array(count)])),
  };
}

export const vec2View = vectorView(2);
export const vec3View = vectorView(3);
export const vec2Span = vectorSpan(2);
export const vec3Span = vectorSpan(3);
export const quatSpan = vectorSpan(4);

/** A view, a value and a flag. It clears the first, where a default marks a member as unset. */
function input(many: Kind, one: Kind, isMany: (value: unknown) => boolean): Kind {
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

function areVectors(value: unknown): boolean {
  return typeof value === "object" && value !== null && typeof (value as Point).x !== "number";
}

export const floatIn = input(floatView, float, isList);
export const uint32In = input(uint32View, uint32, isList);
export const vec2In = input(vec2View, vec2, areVectors);
export const vec3In = input(vec3View, vec3, areVectors);
export const quatIn = input(vectorView(4), quat, areVectors);

/** A number, or an array of them, is the same along every axis. */
function scaleIn(byAxis: Kind): Kind {
  return {
    size: byAxis.size,
    write(at, value, name) {
      const isUniform = typeof value === "number" || (isList(value) && typeof (value as List)[0] === "number");
      byAxis.write(at, isUniform ? { x: value, y: value, z: value } : value, name);
    },
  };
}

export const scale2In = scaleIn(vec2In);
export const scale3In = scaleIn(vec3In);

const cone: Kind = {
  size: 12,
  write(at, value, name) {
    const made = allocate(32);
    writeCone(made, value, name);
    u8.copyWithin(at, made, made + 12);
  },
};

const coneView: Kind = {
  size: 16,
  write(at, value, name) {
    const list = listOf(value, name);
    const count = list.length;
    const made = allocate(32);
    const first = allocate(12 * count) >> 2;
    for (let i = 0; i < count; ++i) {
      if (i === 0 || list[i] !== list[i - 1]) writeCone(made, list[i], name, i);
      for (let c = 0; c < 3; ++c) u32[first + c * count + i] = u32[(made >> 2) + c];
    }
    u32.set([4 * first, 4 * (first + count), 4 * (first + 2 * count), count], at >> 2);
    frame.count ??= count;
  },
};

export const coneIn = input(coneView, cone, isList);

export const self: Kind = {
  size: uint32In.size + 4,
  write(at, value, name) {
    if (value === "sameIndex") u8[at + uint32In.size] = 1;
    else if (typeof value === "number" || isList(value)) uint32In.write(at, value, name);
    else refuseType(name, value, '"sameIndex", or a target index for each observer');
  },
};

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

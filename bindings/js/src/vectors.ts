// The kinds of many vectors: as objects, as an array for each component, or all in one array.
import { frame, type Kind } from "./call.js";
import { refuse, refuseType } from "./errors.js";
import { allocate, f32, u32 } from "./heap.js";
import { copyFloats, copyFloatsOut, copyOut, filled, input, isList, type List, listOf } from "./lists.js";
import { View } from "./objects.js";
import { axes, quat, vec2, vec3 } from "./values.js";

type Point = Record<string, unknown>;

// The loops over objects name each component, which keeps them free of garbage.
function readPoints(points: List, width: number, first: number, name: string): void {
  const count = points.length;
  for (let i = 0; i < count; ++i) {
    const point = points[i] as Point | null;
    if (
      typeof point !== "object" ||
      point === null ||
      typeof point.x !== "number" ||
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
      const given = (value as Point)[axes[c]];
      if (isOutput && given instanceof View) refuseType(`${name}.${axes[c]}`, given, "an array of your own");
      const column = listOf(given, `${name}.${axes[c]}`);
      if (column.length !== count) refuse(`the components of ${name} differ in length; give them all one length`);
      const data = copy(isOutput ? filled(column) : column, name);
      u32[(at >> 2) + c] = data;
      if (isOutput) frame.copiesBack.push(() => copyOut(f32, data >> 2, column));
    }
    return (u32[(at >> 2) + width] = count);
  }

  if (isOutput && value instanceof View) refuseType(name, value, "an array of your own");
  // One vector may have a length too: a Phaser container's counts its children.
  const isOne = typeof (value as Point | null)?.x === "number";
  const list = isOne ? [value] : listOf(value, name, `vectors with ${axes.slice(0, width).join(", ")}`);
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

function areVectors(value: unknown): boolean {
  return typeof value === "object" && value !== null && typeof (value as Point).x !== "number";
}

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

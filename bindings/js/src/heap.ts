// The loaded module, views of its memory, and scratch memory for a call's arguments.
//
// Growing the memory detaches every view. So none ever leaves the package, and code here reads these bindings again
// after anything that can allocate.
import { SightlaneError } from "./errors.js";

/** @internal */
export type Export = (...parameters: (number | bigint)[]) => number;

let exports: Record<string, Export> | undefined;
let memory: WebAssembly.Memory;

export let u8: Uint8Array;
export let u32: Uint32Array;
export let f32: Float32Array;
export let f64: Float64Array;

export function attach(instance: WebAssembly.Instance): void {
  exports = instance.exports as Record<string, Export>;
  memory = instance.exports.memory as WebAssembly.Memory;
  renewViews();
}

export function renewViews(): void {
  u8 = new Uint8Array(memory.buffer);
  u32 = new Uint32Array(memory.buffer);
  f32 = new Float32Array(memory.buffer);
  f64 = new Float64Array(memory.buffer);
}

export function native(name: string): Export {
  if (exports === undefined) throw new Error("Sightlane is not loaded yet; await init() first");
  return exports[name];
}

export function readText(at: number): string {
  return new TextDecoder().decode(u8.subarray(at, u8.indexOf(0, at)));
}

// Scratch is a stack in one block. What does not fit gets a block of its own, and the next call that starts from
// empty gets a larger stack.
const mostKeptBytes = 1 << 26;
let base = 0;
let capacity = 0;
let used = 0;
let wanted = 0;
const overflow: { at: number; from: number }[] = [];

/** Uninitialised, aligned to 16, and there until `release` is given an earlier mark. */
export function allocate(bytes: number): number {
  const from = used;
  const size = Math.ceil(bytes / 16) * 16 + 16;
  if (from + size <= capacity) {
    used += size;
    return base + from;
  }
  const at = size < 2 ** 31 ? native("memalign")(16, size) : 0;
  if (at === 0) throw new SightlaneError("outOfMemory", "there is no memory for these arguments; pass smaller arrays");
  overflow.push({ at, from });
  used += size;
  wanted = Math.max(wanted, used);
  return at;
}

export function allocateZeros(bytes: number): number {
  const at = allocate(bytes);
  u8.fill(0, at, at + bytes);
  return at;
}

export function mark(): number {
  if (used === 0 && wanted > capacity && wanted <= mostKeptBytes) {
    native("free")(base);
    base = native("memalign")(16, 2 * wanted);
    capacity = base === 0 ? 0 : 2 * wanted;
  }
  if (used === 0) wanted = 0;
  return used;
}

export function release(to: number): void {
  while (overflow.length !== 0 && overflow[overflow.length - 1].from >= to) native("free")(overflow.pop()!.at);
  used = to;
}

// One call into the module: its arguments are copied in, it runs, and its outputs are copied back.
import { lastFailure, refuse } from "./errors.js";
import { allocateZeros, mark, native, release, type Export } from "./heap.js";
import type { Handle, Owner } from "./objects.js";

/** How values of one C type cross. The layouts are those of wasm32. */
export interface Kind {
  readonly size: number;
  /** Into zeroed memory, or over a default. It throws for a value of another type. */
  write(at: number, value: unknown, name: string): void;
  read?(at: number, owner: Owner): unknown;
  /** For a type that is passed and returned as one number, and not through memory. */
  pass?(value: unknown, name: string): number | bigint;
  take?(value: number): unknown;
  /** For an output array: a new one. */
  make?(count: number): unknown;
}

/** What a call gathers from its arguments. */
export class Frame {
  /** The length of the first array. */
  count: number | undefined;
  readonly used: Handle[] = [];
  readonly copiesBack: (() => void)[] = [];
  readonly callbacks: unknown[] = [];
  /** What the first callback to throw threw. */
  thrown: [unknown] | undefined;

  /** Holds an object until the call ends. */
  use(handle: Handle, name: string): number {
    if (handle.isDisposed) refuse(`${name} has been disposed of; make a new one`);
    if (handle.isChanging) refuse(`${name} is being updated; an occluder callback cannot use it`);
    ++handle.readers;
    this.used.push(handle);
    return handle.pointer;
  }
}

/** The innermost call that is running. */
export let frame: Frame;

/** Each takes up to 60 KB of the module's stack. */
const deepest = 12;
let depth = 0;

/** Runs `body` with a frame and scratch memory of its own. */
export function inFrame<T>(body: () => T): T {
  if (depth === deepest) refuse(`callbacks have called Sightlane ${deepest} deep; end the recursion`);
  const outer = frame;
  const start = mark();
  const own = (frame = new Frame());
  ++depth;
  try {
    return body();
  } finally {
    --depth;
    for (const handle of own.used) --handle.readers;
    release(start);
    frame = outer;
  }
}

export function pass(kind: Kind, value: unknown, name: string): number | bigint {
  if (kind.pass) return kind.pass(value, name);
  const at = allocateZeros(kind.size);
  kind.write(at, value, name);
  return at;
}

export interface Signature {
  readonly name: string;
  readonly parameters: readonly (readonly [name: string, kind: Kind])[];
  /** With none, it returns a status. */
  readonly result?: Kind;
  /** The place of a parameter that C writes through, and that JavaScript returns. */
  readonly outVariable?: number;
  /** The place of an output array that is returned, and whether one is made if it is left out. */
  readonly outArray?: number;
  readonly makesOut?: boolean;
  /** What a method does to its object, if anything. */
  readonly effect?: "changes" | "renews" | "keeps";
}

/**
 * An update goes on to its end after a callback has thrown. So one with callbacks runs on a spare object, which
 * takes the real one's place only if all went well.
 */
function spareOf(handle: Handle): number {
  handle.spare ||= handle.create();
  const copy: Export | undefined = native(`${handle.stem}_copy_from`);
  if (copy !== undefined && copy(handle.spare, handle.pointer) !== 0) throw lastFailure();
  return handle.spare;
}

function passAll(signature: Signature, values: unknown[]): (number | bigint)[] {
  const { parameters, outVariable, outArray } = signature;
  const passed = parameters.map(([name, kind], i) =>
    i === outVariable ? allocateZeros(kind.size) : i === outArray ? 0 : pass(kind, values[i], name),
  );
  if (outArray !== undefined) {
    const [name, kind] = parameters[outArray];
    if (signature.makesOut) values[outArray] ??= kind.make!(frame.count ?? 1);
    passed[outArray] = pass(kind, values[outArray], name);
  }
  return passed;
}

function runMethod(signature: Signature, handle: Handle, passed: (number | bigint)[]): number {
  if (handle.readers !== 1) refuse("an occluder callback cannot change an object that its call uses");
  if (frame.callbacks.length !== 0) passed[0] = spareOf(handle);
  handle.isChanging = true;
  let status: number;
  try {
    status = native(signature.name)(...passed);
  } finally {
    handle.isChanging = false;
  }
  if (status !== 0 || frame.thrown) return status;
  if (frame.callbacks.length !== 0) [handle.pointer, handle.spare] = [handle.spare, handle.pointer];
  if (signature.effect === "renews") ++handle.generation;
  if (signature.effect === "keeps") handle.keep(frame.used.slice(1));
  return status;
}

/** `values` has an element for each parameter. A method's first is its object. */
export function call<T>(signature: Signature, values: unknown[]): T {
  return inFrame(() => {
    const { name, result, outVariable, outArray, effect } = signature;
    const owner = values[0] as Owner;
    const passed = passAll(signature, values);
    if (result?.take) return result.take(native(name)(...passed));
    if (result) {
      const at = allocateZeros(result.size);
      native(name)(at, ...passed);
      return result.read!(at, owner);
    }
    // An object that is copied from itself stays as it is.
    if (effect && values[1] === owner) return undefined;
    const status = effect ? runMethod(signature, owner.handle, passed) : native(name)(...passed);
    if (frame.thrown) throw frame.thrown[0];
    if (status !== 0) throw lastFailure();
    for (const copyBack of frame.copiesBack) copyBack();
    if (outVariable !== undefined)
      return signature.parameters[outVariable][1].read!(Number(passed[outVariable]), owner);
    return outArray === undefined ? undefined : values[outArray];
  }) as T;
}

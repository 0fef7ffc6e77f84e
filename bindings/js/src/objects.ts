// The objects that own memory in the module, and the results that point into it.
import { lastFailure, refuse, refuseType } from "./errors.js";
import { allocateZeros, mark, native, release, u32 } from "./heap.js";

/** @internal It is apart from its object, so that a finaliser can hold it. */
export class Handle {
  /** The start of its C functions' names. */
  readonly stem: string;
  pointer: number;
  /** A second one, on which an update with a callback is tried. */
  spare = 0;
  /** It changes whenever earlier results end. */
  generation = 0;
  isDisposed = false;
  /** How many running calls read it, and whether one changes it. */
  readers = 0;
  isChanging = false;
  #holders = 1;
  #kept: Handle[] = [];

  constructor(stem: string) {
    this.stem = stem;
    this.pointer = this.create();
  }

  create(): number {
    const start = mark();
    try {
      const at = allocateZeros(4);
      if (native(`${this.stem}_create`)(0, at) !== 0) throw lastFailure();
      return u32[at >> 2];
    } finally {
      release(start);
    }
  }

  /** It now points at these, and at no others. */
  keep(others: Handle[]): void {
    for (const other of others) ++other.#holders;
    for (const other of this.#kept) other.#letGo();
    this.#kept = others;
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    ++this.generation;
    this.#letGo();
  }

  #letGo(): void {
    if (--this.#holders !== 0) return;
    native(`${this.stem}_destroy`)(this.pointer);
    native(`${this.stem}_destroy`)(this.spare);
    this.keep([]);
  }
}

const finaliser = new FinalizationRegistry<Handle>((handle) => handle.dispose());

/** An object with memory of its own in the module. */
export abstract class Owner {
  /** @internal */
  readonly handle: Handle;

  protected constructor(stem: string) {
    this.handle = new Handle(stem);
    finaliser.register(this, this.handle);
  }

  /**
   * Frees its memory now, where the garbage collector would do so some time later. After that, it and its results
   * throw. Walls that a `ShapeOccluder` has placed last until that is set again.
   */
  dispose(): void {
    if (this.handle.readers !== 0) refuse("an occluder callback cannot dispose of an object that its call uses");
    this.handle.dispose();
  }
}

/**
 * A list that an object holds. It is read in place, and throws once that object has been updated or disposed of.
 * `toArray` makes a copy to keep.
 */
export class View<T> implements Iterable<T> {
  readonly #owner: Owner;
  readonly #generation: number;
  readonly #length: number;
  readonly #read: (index: number) => T;

  /** @internal */
  constructor(owner: Owner, length: number, read: (index: number) => T) {
    this.#owner = owner;
    this.#generation = owner.handle.generation;
    this.#length = length;
    this.#read = read;
  }

  get length(): number {
    const handle = this.#owner.handle;
    if (handle.generation !== this.#generation || handle.isChanging)
      refuse(
        handle.isDisposed
          ? "this result's object has been disposed of; copy a result with toArray to keep it"
          : "this result is from before its object's last update; ask again, or copy it with toArray to keep it",
      );
    return this.#length;
  }

  /** As an array's: a negative index counts from the end. */
  at(index: number): T | undefined {
    const place = Math.trunc(index < 0 ? index + this.length : index);
    return place < this.length && place >= 0 ? this.#read(place) : undefined;
  }

  includes(value: T): boolean {
    for (let i = 0; i < this.length; ++i) if (this.#read(i) === value) return true;
    return false;
  }

  /** Fills and returns an array. A plain one gets this length; a typed one takes only numbers, and keeps the rest. */
  copyTo<Out extends { [index: number]: T | number; length: number }>(out: Out): Out {
    const length = this.length;
    if (Array.isArray(out)) out.length = length;
    else if (typeof this.at(0) === "object") refuseType("out", out, "a plain array, since this result holds objects");
    else if (out.length < length) refuse(`out has room for ${out.length}; give ${length}`);
    for (let i = 0; i < length; ++i) out[i] = this.#read(i);
    return out;
  }

  toArray(): T[] {
    return this.copyTo<T[]>([]);
  }

  *[Symbol.iterator](): Iterator<T> {
    for (let i = 0; i < this.length; ++i) yield this.#read(i);
  }
}

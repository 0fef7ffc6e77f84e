import { allocate, native, readText, u32 } from "./heap.js";

const statuses = [
  "sizeMismatch",
  "overlap",
  "invalidArgument",
  "unsupportedBackend",
  "outOfMemory",
  "tooManyPairs",
] as const;

/** The kind of a failure. */
export type Status = (typeof statuses)[number];

/** A call that failed. It has changed nothing, and its message names the argument and the cure. */
export class SightlaneError extends Error {
  override readonly name = "SightlaneError";
  readonly status: Status;
  /** The element at fault, if it is about one. */
  readonly index: number | undefined;

  constructor(status: Status, cause: string, index?: number) {
    super(index === undefined ? cause : `${cause} (at index ${index})`);
    this.status = status;
    this.index = index;
  }
}

/** @internal */
export function refuse(cause: string, index?: number): never {
  throw new SightlaneError("invalidArgument", cause, index);
}

/** @internal */
export function refuseType(name: string, value: unknown, wanted: string, index?: number): never {
  const isPlain = typeof value !== "object" || value === null;
  const found = !isPlain
    ? `an object of type ${value.constructor?.name}`
    : typeof value === "string"
      ? JSON.stringify(value)
      : typeof value === "function" || typeof value === "bigint"
        ? `a ${typeof value}`
        : String(value);
  refuse(`${name} is ${found}; give ${wanted}`, index);
}

/** @internal The library's last failure, with the names that JavaScript has. */
export function lastFailure(): SightlaneError {
  const at = allocate(12);
  native("sl_last_failure")(at);
  const [status, cause, index] = u32.subarray(at >> 2);
  const words = readText(cause)
    .replace(/(?<=[a-z])_([a-z])/g, (_, letter: string) => letter.toUpperCase())
    .replace(/\(\)|, and in C .*/g, "")
    .replace("or unlimited", "or Infinity")
    .replace(".size is over SL_MAX_OCCLUDERS", ".length is over maxOccluders")
    .replace("grid.height bytes", "grid.height elements");
  return new SightlaneError(statuses[status - 1], words, index === 0xffffffff ? undefined : index);
}

// The kinds of single values, records and option structs.
import { frame, type Kind } from "./call.js";
import { refuse, refuseType } from "./errors.js";
import { allocateZeros, f32, f64, native, readText, u32, u8 } from "./heap.js";
import { Owner } from "./objects.js";

function scalar(
  size: number,
  check: (value: unknown, name: string) => number,
  store: (at: number, value: number) => void,
  load: (at: number) => number,
  take: (value: number) => unknown = (value) => value,
): Kind {
  return {
    size,
    pass: check,
    take,
    write: (at, value, name) => store(at, check(value, name)),
    read: (at) => take(load(at)),
  };
}

function word(check: (value: unknown, name: string) => number, take = (value: number): unknown => value >>> 0): Kind {
  return scalar(
    4,
    check,
    (at, value) => (u32[at >> 2] = value),
    (at) => u32[at >> 2],
    take,
  );
}

export function checkNumber(value: unknown, name: string, index?: number): number {
  return typeof value === "number" ? value : refuseType(name, value, "a number", index);
}

/** Bit operators make negative numbers, which stand for their bits. */
export function checkWord(value: unknown, name: string, index?: number): number {
  const fits = typeof value === "number" && (value === value >>> 0 || value === (value | 0));
  return fits ? value : refuseType(name, value, "a whole number of 32 bits", index);
}

export function checkId(value: unknown, name: string, index?: number): number {
  const fits = Number.isSafeInteger(value) && (value as number) >= 0;
  return fits ? (value as number) : refuseType(name, value, "a whole number from 0 to 2^53 - 1", index);
}

function checkCount(value: unknown, name: string): number {
  return typeof value === "number" && value === value >>> 0 ? value : refuseType(name, value, "a whole number from 0");
}

export const float = scalar(
  4,
  checkNumber,
  (at, value) => (f32[at >> 2] = value),
  (at) => f32[at >> 2],
);
export const double = scalar(
  8,
  checkNumber,
  (at, value) => (f64[at >> 3] = value),
  (at) => f64[at >> 3],
);
export const uint32 = word(checkWord);
export const count = word(checkCount);
export const limit = word((value, name) => Math.min(value === Infinity ? value : checkId(value, name), 0xffffffff));
export const text = word(checkCount, readText);

export const bool = scalar(
  1,
  (value, name) => (typeof value === "boolean" ? Number(value) : refuseType(name, value, "true or false")),
  (at, value) => (u8[at] = value),
  (at) => u8[at],
  (value) => value !== 0,
);

export function writeId(at: number, value: number): void {
  u32[at >> 2] = value;
  u32[(at >> 2) + 1] = value / 2 ** 32;
}

export const id: Kind = {
  size: 8,
  pass: (value, name) => BigInt(checkId(value, name)),
  write: (at, value, name) => writeId(at, checkId(value, name)),
  read: (at) => u32[at >> 2] + u32[(at >> 2) + 1] * 2 ** 32,
};

export function enumeration(names: readonly string[]): Kind {
  const wanted = `one of ${names.map((name) => `"${name}"`).join(", ")}`;
  return word(
    (value, name) =>
      names.includes(value as string) ? names.indexOf(value as string) : refuseType(name, value, wanted),
    (value) => names[value],
  );
}

export const upAxis = enumeration(["y", "z"]);

/** A pointer to one of the package's objects. */
export function object(stem: string, className: string): Kind {
  return word((value, name) =>
    value instanceof Owner && value.handle.stem === stem
      ? frame.use(value.handle, name)
      : refuseType(name, value, `a ${className}`),
  );
}

/** A member's name, offset and kind, and whether it must be given. */
export type Member = readonly [name: string, offset: number, kind: Kind, isRequired?: boolean];

/** With `isStrict`, a name that is no member's is refused, since it is most likely misspelt. */
function memberWriter(members: readonly Member[], isStrict: boolean): Kind["write"] {
  const names = members.map(([name]) => name);
  const paths = new Map<string, string[]>();
  return (at, value, name) => {
    if (typeof value !== "object" || value === null) refuseType(name, value, `an object with ${names.join(", ")}`);
    if (isStrict)
      for (const key in value)
        if (!names.includes(key)) refuse(`${name} has no member "${key}"; it takes ${names.join(", ")}`);
    let path = paths.get(name);
    if (path === undefined) paths.set(name, (path = names.map((member) => `${name}.${member}`)));
    for (let i = 0; i < members.length; ++i) {
      const member = members[i];
      const given = (value as Record<string, unknown>)[member[0]];
      if (given !== undefined || member[3]) member[2].write(at + member[1], given, path[i]);
    }
  };
}

export function record(size: number, members: readonly Member[], isStrict = true): Kind {
  return {
    size,
    write: memberWriter(members, isStrict),
    read(at, owner) {
      const value: Record<string, unknown> = {};
      for (const [name, offset, kind] of members) value[name] = kind.read!(at + offset, owner);
      return value;
    },
  };
}

/** A pointer to a struct that starts from its defaults. */
export function struct(defaults: string, size: number, members: readonly Member[]): Kind {
  const write = memberWriter(members, true);
  const isRequired = members.some((member) => member[3]);
  return word((value, name) => {
    const at = allocateZeros(size);
    native(defaults)(at, size);
    if (value !== undefined || isRequired) write(at, value, name);
    return at;
  });
}

export const axes = ["x", "y", "z", "w"] as const;

/** An engine's vectors have other members too. */
function vector(width: number, component: Kind): Kind {
  const members = axes.slice(0, width).map((axis, i): Member => [axis, i * component.size, component, true]);
  return record(width * component.size, members, false);
}

export const vec2 = vector(2, float);
export const vec3 = vector(3, float);
export const quat = vector(4, float);
export const origin2 = vector(2, double);
export const origin3 = vector(3, double);

const gridMembers = record(24, [
  ["width", 0, count, true],
  ["height", 4, count, true],
  ["cellSize", 8, float],
  ["origin", 12, vec2],
  ["up", 20, upAxis],
]);

export const groundGrid: Kind = {
  ...gridMembers,
  write(at, value, name) {
    f32[(at >> 2) + 2] = 1;
    gridMembers.write(at, value, name);
  },
};

/** For the objects that convert to it, by their functions `as_pair_view`. */
export const pairView = word((value, name) => {
  const convert = value instanceof Owner ? native(`${value.handle.stem}_as_pair_view`) : undefined;
  if (convert === undefined) refuseType(name, value, "a Perception or a Tracker");
  return convert(frame.use((value as Owner).handle, name));
});

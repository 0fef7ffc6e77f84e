// The kind of one cone or many.
import { frame, type Kind } from "./call.js";
import { refuse } from "./errors.js";
import { allocate, f32, native, u32 } from "./heap.js";
import { input, isList, type List, listOf } from "./lists.js";
import { float, record } from "./values.js";

const members = ["fovDegrees", "fovRadians", "minCosine", "range", "nearRadius"];
/** Only for its refusals, since it makes garbage. */
const checked = record(
  20,
  members.map((name, i) => [name, 4 * i, float]),
);

function hasOnlyKnownMembers(cone: unknown): boolean {
  if (typeof cone !== "object" || cone === null) return false;
  for (const key in cone) if (!members.includes(key)) return false;
  return true;
}

/** Writes the cones as the library packs them: three arrays, one after the other. */
function writeCones(at: number, list: List, name: string, isOne: boolean): void {
  const given = allocate(20 * list.length);
  for (let i = 0, next = given >> 2; i < list.length; ++i, next += 5) {
    const cone = list[i];
    if (!hasOnlyKnownMembers(cone)) checked.write(4 * next, cone, name);
    const {
      fovDegrees = NaN,
      fovRadians = NaN,
      minCosine = NaN,
      range = Infinity,
      nearRadius = 0,
    } = cone as Record<string, number>;
    if (
      typeof fovDegrees !== "number" ||
      typeof fovRadians !== "number" ||
      typeof minCosine !== "number" ||
      typeof range !== "number" ||
      typeof nearRadius !== "number"
    )
      checked.write(4 * next, cone, name);
    f32[next] = fovDegrees;
    f32[next + 1] = fovRadians;
    f32[next + 2] = minCosine;
    f32[next + 3] = range;
    f32[next + 4] = nearRadius;
  }
  const made = native("sl_js_make_cones")(given, list.length, at);
  if (made !== list.length)
    refuse(
      `${name} is not a valid cone; give one of fovDegrees (0 to 360), fovRadians or minCosine, and radii from 0`,
      isOne ? undefined : made,
    );
}

const cone: Kind = { size: 12, write: (at, value, name) => writeCones(at, [value], name, true) };

const coneView: Kind = {
  size: 16,
  write(at, value, name) {
    const list = listOf(value, name);
    const count = list.length;
    const first = allocate(12 * count);
    writeCones(first, list, name, false);
    u32.set([first, first + 4 * count, first + 8 * count, count], at >> 2);
    frame.count ??= count;
  },
};

export const coneIn = input(coneView, cone, isList);

// The results and the calls that the table leaves to each language.
import { recordView, uint32View, uint64View } from "./arrays.js";
import { inFrame, pass, type Kind } from "./call.js";
import { allocate, native, u32 } from "./heap.js";
import type { Owner } from "./objects.js";
import { id, object, pairView, record, vec2, vec3 } from "./values.js";
import { vec2View, vec3View } from "./vectors.js";

function rays(ends: Kind, size: number): Kind {
  const ids = 8 + 2 * ends.size;
  return record(size, [
    ["ticket", 0, id],
    ["from", 8, ends],
    ["to", 8 + ends.size, ends],
    ["observer", ids, uint64View],
    ["target", ids + 8, uint64View],
  ]);
}

export const rays2 = rays(vec2View, 48);
export const rays3 = rays(vec3View, 56);
export const rayIndices = record(16, [
  ["observer", 0, uint32View],
  ["target", 8, uint32View],
]);
export const points2 = recordView(vec2);
export const points3 = recordView(vec3);

function passOwner(owner: Owner): number | bigint {
  return pass(object(owner.handle.stem, "tracker"), owner, "this");
}

export function contact<T>(tracker: Owner, kind: Kind, observer: number, target: number): T | undefined {
  return inFrame(() => {
    const at = allocate(kind.size);
    const found = native(`${tracker.handle.stem}_contact`)(
      passOwner(tracker),
      pass(id, observer, "observer"),
      pass(id, target, "target"),
      at,
    );
    return found !== 0 ? (kind.read!(at, tracker) as T) : undefined;
  });
}

export function contactsOf<T>(tracker: Owner, kind: Kind, observer: number): T[] {
  return inFrame(() => {
    const whose = [passOwner(tracker), pass(id, observer, "observer")];
    const length = native(`${tracker.handle.stem}_contact_count`)(...whose);
    const at = allocate(kind.size * length);
    native(`${tracker.handle.stem}_contacts_of`)(...whose, at, length);
    return Array.from({ length }, (_, i) => kind.read!(at + i * kind.size, tracker) as T);
  });
}

export function forEachPair(pairs: Owner, visit: (observer: number, target: number) => void): void {
  inFrame(() => {
    // It visits a copy, and holds no object meanwhile, so `visit` may do anything.
    const list = inFrame(() => pass(pairView, pairs, "this"));
    const count = native("sl_js_list_pairs")(list, 0);
    const first = allocate(8 * count) >> 2;
    native("sl_js_list_pairs")(list, 4 * first);
    for (let i = first, end = first + 2 * count; i < end; i += 2) visit(u32[i], u32[i + 1]);
  });
}

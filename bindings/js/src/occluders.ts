// Lists of occluders, and the way back from the module to a callback.
import { frame, type Kind } from "./call.js";
import { refuseType } from "./errors.js";
import { allocateZeros, f32, native, u32, u8 } from "./heap.js";
import { Owner } from "./objects.js";
import type { OccluderCallback, Vec3 } from "./types.js";

function occluders(dimension: number): Kind {
  const writeEntry = (at: number, entry: unknown, name: string, index?: number) => {
    if (typeof entry === "function") return native(`sl_js_callback${dimension}`)(at, frame.callbacks.push(entry) - 1);
    const convert = entry instanceof Owner ? native(`${entry.handle.stem}_as_occluder${dimension}`) : undefined;
    if (convert === undefined) refuseType(name, entry, `an occluder in ${dimension}D, or a function`, index);
    return convert(at, frame.use((entry as Owner).handle, name));
  };
  return {
    size: 8,
    write(at, value, name) {
      const entries: unknown[] = Array.isArray(value) ? value : [value];
      const data = allocateZeros(8 * entries.length);
      for (let i = 0; i < entries.length; ++i)
        writeEntry(data + 8 * i, entries[i], name, entries === value ? i : undefined);
      u32.set([data, entries.length], at >> 2);
    },
  };
}

export const occluders2 = occluders(2);
export const occluders3 = occluders(3);

// With a class of their own and fractions from the start, an engine stores their numbers in place and makes no garbage.
class End2 {
  x = 0.5;
  y = 0.5;
}

class End3 extends End2 {
  z = 0.5;
}

/**
 * The module's import. An exception that crossed the module would leak its stack, so it is caught here and thrown
 * again once the call has ended. No callback runs after that.
 */
export function testRays(context: number, dimension: number, rays: number, clear: number): void {
  const running = frame;
  if (running.thrown) return;
  try {
    const blocks = running.callbacks[context] as OccluderCallback<Partial<Vec3>>;
    const End = dimension === 2 ? End2 : End3;
    const from = new End();
    const to = new End();
    const ends = rays >> 2;
    const indices = ends + 2 * (dimension + 1);
    for (let i = 0, count = u32[ends + dimension]; i < count; ++i) {
      readEnd(from, ends, dimension, i);
      readEnd(to, ends + dimension + 1, dimension, i);
      const answer: unknown = blocks(from, to, u32[(u32[indices] >> 2) + i], u32[(u32[indices + 2] >> 2) + i]);
      if (typeof answer !== "boolean")
        refuseType("an occluder callback's answer", answer, "true for blocked, or false");
      if (answer) u8[clear + (i >> 3)] &= ~(1 << (i & 7));
    }
  } catch (error) {
    running.thrown = [error];
  }
}

function readEnd(end: Partial<Vec3>, arrays: number, dimension: number, i: number): void {
  end.x = f32[(u32[arrays] >> 2) + i];
  end.y = f32[(u32[arrays + 1] >> 2) + i];
  if (dimension === 3) end.z = f32[(u32[arrays + 2] >> 2) + i];
}

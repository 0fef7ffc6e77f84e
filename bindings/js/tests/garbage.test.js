import assert from "node:assert/strict";
import { test } from "node:test";
import { getHeapStatistics } from "node:v8";
import * as sl from "sightlane";
import { crowd } from "./crowd.js";

await sl.init();

const forms = {
  objects: (points) => points,
  columns: (points) => ({ x: Float32Array.from(points, (p) => p.x), y: Float32Array.from(points, (p) => p.y) }),
  "one flat array": (points) => Float32Array.from(points.flatMap((p) => [p.x, p.y])),
};

function makeFrame(count, form) {
  const { observers, targets, frame } = crowd(count);
  const position = (observers.eye = targets.position = form(targets.position));
  const walls = new sl.TileOccluder();
  walls.set({ width: 2, height: 2 }, [0, 0, 1, 1]);
  observers.occluders = [walls, (from, to) => from.y > to.y];
  observers.cone = Array.from({ length: count }, (_, i) => ({ fovDegrees: 90.5 + (i % 7), range: 2.5 }));
  observers.where = Array(count).fill(true);
  targets.radius = Array.from({ length: count }, (_, i) => (i % 3) / 16);
  const tracker = new sl.Tracker2();
  const near = new Uint8Array(count);
  let pairs;
  const visit = () => ++pairs;
  return () => {
    sl.addScaled2(position, observers.forward, 0.25, position);
    sl.inRange2(position, { x: 0, y: 0 }, 9, near);
    frame.seconds += 0.25;
    tracker.update(observers, targets, frame);
    pairs = 0;
    tracker.forEachPair(visit);
    assert.equal(pairs, 2 * count - 3);
  };
}

/** The median, since the engine makes garbage until it has compiled the loops. */
function bytesOfFrame(frame) {
  const frames = Array.from({ length: 61 }, () => {
    globalThis.gc({ type: "minor" });
    const before = getHeapStatistics().used_heap_size;
    frame();
    // It shrinks only if there was so much garbage that some was collected.
    const made = getHeapStatistics().used_heap_size - before;
    return made > 0 ? made : Infinity;
  });
  return frames.sort((a, b) => a - b)[30];
}

for (const [name, form] of Object.entries(forms))
  test(`a steady frame of ${name} makes no garbage in step with the agents`, (t) => {
    const [many, few] = [5000, 100].map((count) => bytesOfFrame(makeFrame(count, form)));
    t.diagnostic(`${few} bytes for 100 agents, and ${many} for 5,000`);
    assert.ok(few < Infinity && many - few < 4900, "a byte or more for each further agent");
  });

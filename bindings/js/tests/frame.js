// frame.cpp, in JavaScript.
import assert from "node:assert/strict";
import * as sl from "sightlane";
import { answers, hashOf } from "./answers.js";
import { Random } from "./random.js";

export function compareFrames() {
  const random = new Random(25);
  const solid = Array.from({ length: 64 * 64 }, () => random.below(12) === 0);
  const agents = Array.from({ length: 1000 }, () => ({
    position: { x: random.positive(6), y: random.positive(6) },
    forward: { x: random.symmetric(0), y: random.symmetric(0) },
    id: Number(random.next() >> 11n),
  }));
  const [position, forward, ids] = ["position", "forward", "id"].map((name) => agents.map((agent) => agent[name]));
  const middle = { x: 32, y: 32 };
  const walls = new sl.TileOccluder();
  const smoke = new sl.ShapeOccluder2();
  walls.set({ width: 64, height: 64 }, solid);
  smoke.set(sl.Shape2.withSightDepth(sl.Shape2.circle(12), 4), { position: middle });

  const tracker = new sl.Tracker2();
  const cone = { fovDegrees: 110, range: 6 };
  const observers = { eye: position, forward, cone, self: "sameIndex", occluders: [walls, smoke] };
  const frames = Array.from({ length: 10 }, (_, frame) => {
    sl.addScaled2(position, forward, 0.25, position);
    sl.turnToFace2(forward, position, middle, 0.125, forward);
    const clock = { seconds: frame / 8, observerIds: ids, targetIds: ids };
    tracker.update(observers, { position }, clock, { memorySeconds: 0.5 });
    return `${tracker.pairCount} ${hashOf(tracker.save())}`;
  });
  assert.deepEqual(frames, answers("frame").flat());
}

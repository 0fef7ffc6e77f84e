// A user's program, which is type-checked against the packed declarations and never run.
import * as sl from "sightlane";

const backend: "simd" | "scalar" = await sl.init({ wasm: new URL("sightlane.wasm", import.meta.url) });

const walls = new sl.TileOccluder();
walls.set({ width: 2, height: 1, cellSize: 32 }, [true, 0]);
const smoke = new sl.ShapeOccluder2();
smoke.set(sl.Shape2.withSightDepth(sl.Shape2.circle(40), 20), { position: [{ x: 0, y: 0 }] });

const guards = [{ x: 0, y: 0, name: "an engine's sprite has other members" }];
const observers: sl.Observers2 = {
  eye: guards,
  forward: { x: new Float32Array(1), y: [1] },
  cone: { fovDegrees: 90, range: 300 },
  occluders: [walls, smoke, (from, to, observer) => from.x < to.x && observer > 0],
};
const targets: sl.Targets2 = { position: new Float32Array([10, 20]), radius: 8 };
const tracker = new sl.Tracker2();
tracker.update(observers, targets, { seconds: 0, observerIds: [1], targetIds: [2] }, { query: { nearest: 4 } });

const alerted: number[] = [...tracker.alerted()].map((event) => event.target);
const lastSeen: sl.Vec2 | undefined = tracker.contact(1, 2)?.lastSeenPosition;
const why: sl.SightReason = sl.explain2(observers, targets, 0, 0).reason;
const made: Float32Array = sl.normalize2(guards).x;
const given: typeof guards = sl.moveTowards2(guards, { x: 5, y: 5 }, 1, guards);
sl.moveTowards2(guards[0], { x: 5, y: 5 }, 1, guards[0]);
const copied: Uint32Array = tracker.targetsOf(0).copyTo(new Uint32Array(8));
const statusOf = (error: unknown): sl.Status | undefined =>
  error instanceof sl.SightlaneError ? error.status : undefined;
console.log(backend, alerted, lastSeen, why, made, given, copied, statusOf);

// @ts-expect-error A cone needs an angle.
tracker.update({ eye: guards, cone: { range: 3 } }, targets, { seconds: 0, observerIds: [], targetIds: [] });
// @ts-expect-error A frame needs its ids.
tracker.update(observers, targets, { seconds: 0 });
// @ts-expect-error An option is misspelt.
new sl.Perception2().update(observers, targets, { neerest: 1 });
// @ts-expect-error A mesh is not in 2D.
sl.lineOfSight2(guards, guards, new sl.MeshOccluder());
// @ts-expect-error These points have no z.
sl.length3(guards);
// @ts-expect-error A callback must answer.
sl.lineOfSight2(guards, guards, () => {});
// @ts-expect-error The dimensions differ.
tracker.copyFrom(new sl.Tracker3());
// @ts-expect-error An id is a number.
tracker.forgetTarget(2n);
// @ts-expect-error There may be no contact.
console.log(tracker.contact(1, 2).awareness);
// @ts-expect-error A result is not an array.
console.log(tracker.gained()[0]);
// @ts-expect-error The module's memory is out of reach.
console.log(tracker.handle);

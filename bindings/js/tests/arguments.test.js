import assert from "node:assert/strict";
import { test } from "node:test";
import * as sl from "sightlane";
import { assertRefused, crowd } from "./crowd.js";

await sl.init();
const { observers, targets, frame } = crowd(4);

test("every form of vectors is read and written alike", () => {
  const forms = [
    (a, b) => [a, b].map(([x, y, z]) => ({ x, y, z })),
    (a, b) => ({ x: [a[0], b[0]], y: Float32Array.of(a[1], b[1]), z: Float64Array.of(a[2], b[2]) }),
    (a, b) => [...a, ...b],
    (a, b) => Float32Array.of(...a, ...b),
  ];
  for (const given of forms)
    for (const out of forms) {
      const sum = sl.add3(given([1, 2, 3], [4, 5, 6]), { x: 10, y: 20, z: 30 }, out([0, 0, 0], [0, 0, 0]));
      assert.deepEqual(sum, out([11, 22, 33], [14, 25, 36]));
    }
});

test("an output may be made, have holes, or be a column of a vertex buffer", () => {
  assert.deepEqual(sl.add(1, [2, 3]), Float32Array.of(3, 4));
  assert.deepEqual(sl.add(1, 2), Float32Array.of(3));
  assert.deepEqual(sl.add([], 2), Float32Array.of());
  assert.deepEqual(sl.add(1, 2, Array(2)), [3, 3]);
  const data = new Float32Array(6);
  sl.storeStrided2([1, 2, 3, 4], { data, stride: 3, offset: 1 });
  assert.deepEqual([...data], [0, 1, 2, 0, 3, 4]);
});

test("one vector is an output, even if it has a length", () => {
  for (const others of [{}, { length: 0 }, { length: 2 }]) {
    const guard = { x: 0, y: 0, ...others };
    assert.equal(sl.moveTowards2(guard, { x: 4, y: 0 }, 1, guard), guard);
    assert.deepEqual(guard, { x: 1, y: 0, ...others });
  }
});

test("a negative column or row is off the grid", () => {
  const walls = new sl.TileOccluder();
  walls.set({ width: 2, height: 2 }, [1, 1, 1, 1]);
  assert.deepEqual([walls.solid(0, 1), walls.solid(-1, 1), walls.solid(1, -1)], [true, false, false]);
  assertRefused(() => walls.setTile(-1, 1, false), /off the grid/);
});

test("a cone takes each form of angle, a range and a near radius", () => {
  const points = [3, 2.9, 3, 3.1, 9, 0, -0.5, 0];
  for (const angle of [{ fovDegrees: 90 }, { fovRadians: Math.PI / 2 }, { minCosine: Math.SQRT1_2 }]) {
    const seen = (cone) => sl.inCone2({ x: 0, y: 0 }, { x: 1, y: 0 }, cone, points).join("");
    const short = { ...angle, range: 5, nearRadius: 1 };
    assert.deepEqual([seen(angle), seen(short), seen([angle, short, angle, short])], ["1010", "1001", "1011"]);
  }
});

test("a result is an argument, and reads like a list", () => {
  const sight = new sl.Perception2();
  sight.update(observers, targets);
  const seen = sight.targetsOf(0);
  assert.deepEqual(sl.gather([5, 6, 7, 8], seen, [0, 0]), [6, 7]);
  assert.deepEqual([seen.at(-1), seen.at(2), seen.includes(2), seen.includes(3)], [2, undefined, true, false]);
  assert.deepEqual(seen.copyTo(new Uint32Array(3)), Uint32Array.of(1, 2, 0));
  assertRefused(() => seen.copyTo(new Uint32Array(1)), /room for 1; give 2/);
});

test("a copy leaves no old element in a plain array, and puts no object in a typed one", () => {
  const tracker = new sl.Tracker2();
  tracker.update(observers, targets, frame);
  assert.deepEqual(tracker.targetsOf(0).copyTo([7, 7, 7]), [1, 2]);
  assertRefused(() => tracker.gained().copyTo(new Float32Array(9)), /Float32Array; give a plain array/);
});

test("arguments that do not fit in memory are refused", () => {
  assertRefused(() => sl.add(Array(2 ** 30), 1, [0]), /no memory/, "outOfMemory");
});

test("an error carries the library's cause, status and index, with JavaScript's names", () => {
  const tracker = new sl.Tracker2();
  assert.throws(() => tracker.update(observers, targets, { ...frame, observerIds: [1, 2, 2, 3] }), {
    name: "SightlaneError",
    status: "invalidArgument",
    index: 2,
    message: "observerIds holds an id twice; set grouped if that is meant (at index 2)",
  });
  const update = (options) => () => tracker.update(observers, targets, frame, options);
  assertRefused(update({ memorySeconds: -1 }), "memorySeconds is negative or NaN; give 0 or more, or Infinity");
  assertRefused(update({ query: { maxRays: 0 } }), "maxRays is 0, which allows no ray; raise it");
  const walls = new sl.TileOccluder();
  const { eye, forward } = observers;
  assertRefused(() => walls.set({ width: 2, height: 2 }, [0]), /grid.height elements$/, "sizeMismatch");
  assertRefused(() => sl.lineOfSight2(eye, eye, Array(9).fill(walls)), /^occluders.length is over maxOccluders/);
  assertRefused(() => new sl.ViewOutline2().update(eye, forward, { fovDegrees: 90 }, walls), /an unlimited range/);
});

test("a value of the wrong type is refused by its name", () => {
  const update = (changes) => () => new sl.Perception2().update({ ...observers, ...changes }, targets);
  const track = (changes) => () => new sl.Tracker2().update(observers, targets, { ...frame, ...changes });
  for (const [run, message] of [
    [update({ ocluders: [] }), /^observers has no member "ocluders"/],
    [update({ eye: undefined }), /^observers.eye is undefined/],
    [update({ eye: [{ x: 0, y: 0 }, { x: 0 }] }), /^observers.eye is .* x, y \(at index 1\)/],
    [update({ eye: [1, 2, 3] }), /^observers.eye has 3 numbers/],
    [update({ eye: { x: [1], y: [1, 2] } }), /components of observers.eye differ/],
    [update({ cone: { range: 3 } }), /^observers.cone is not a valid cone; give one of fovDegrees/],
    [update({ cone: [{ minCosine: 0 }, { fovDegrees: 90, fovRadians: 1 }] }), /not a valid cone.*\(at index 1\)/],
    [update({ cone: { fovDegrees: 90, nearRadius: -1 } }), /not a valid cone/],
    [update({ cone: { fovDegrees: 90, range: NaN } }), /not a valid cone/],
    [update({ cone: { fovDegrees: 400 } }), /^observers.cone is not a valid cone/],
    [update({ cone: { fovDegrees: "90" } }), /^observers.cone.fovDegrees is "90"/],
    [update({ cone: [{ fovDegrees: 90 }, { fovDegrees: 90, rnage: 1 }] }), /no member "rnage"/],
    [update({ occluders: [new sl.MeshOccluder()] }), /MeshOccluder; give an occluder in 2D/],
    [update({ seesLayers: 0.5 }), /^observers.seesLayers is 0.5/],
    [track({ targetIds: [1, 2, -3, 4] }), /^frame.targetIds is -3.*\(at index 2\)/],
    [track({ targetIds: [1n, 2n, 3n, 4n] }), /^frame.targetIds is a bigint/],
    [() => sl.add(1, 2, new Int32Array(1)), /^out is .*Int32Array; give a Float32Array/],
    [() => sl.compare(1, ">", 2), /^comparison is ">"; give one of "less"/],
    [() => sl.gather([1], [0]), /^out is undefined/],
    [() => new sl.Tracker2().load(new ArrayBuffer(8)), /ArrayBuffer; give a Uint8Array/],
    [() => new sl.Tracker2().copyFrom(new sl.Tracker3()), /give a Tracker2/],
  ])
    assertRefused(run, message);
});

test("a result is no output, whole or as a column", () => {
  const sight = new sl.Perception2();
  sight.update({ eye: [0, 0], cone: { fovDegrees: 360 } }, { position: [1, 0] });
  const result = sight.targetsOf(0);
  assert.throws(() => sl.add(1, 2, result), /an array of your own/);
  assert.throws(() => sl.add2([1, 2], [3, 4], { x: [0], y: result }), /\.y is .*an array of your own/);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import * as sl from "sightlane";
import { assertRefused, crowd } from "./crowd.js";
import { initWatched } from "./module.js";

const { calls, memoryBytes } = await initWatched();
const { observers, targets, frame } = crowd(4);

function growMemory() {
  const before = memoryBytes();
  const bytes = new Uint8Array(before);
  assertRefused(() => new sl.Tracker2().load(bytes), /bytes/);
  assert.ok(memoryBytes() > before);
}

async function collectGarbage() {
  for (let round = 0; round < 5; ++round) {
    await setImmediate();
    globalThis.gc();
  }
}

// First, while the memory is small.
test("the finaliser frees what is dropped", async () => {
  const heights = new Float32Array(500 * 500);
  const drop = () => {
    for (let i = 0; i < 8; ++i) new sl.TerrainOccluder().set({ width: 500, height: 500 }, heights);
    return collectGarbage();
  };
  await drop();
  await drop();
  const before = memoryBytes();
  assert.ok(before < 4 * 8 * heights.byteLength, "what is dropped next would fit in the room that there is");
  for (let round = 0; round < 4; ++round) await drop();
  assert.equal(memoryBytes(), before);
});

test("growing memory detaches nothing that a user holds", () => {
  const tracker = new sl.Tracker2();
  tracker.update(observers, targets, frame);
  const held = [tracker.targetsOf(0), tracker.gained(), sl.add([1, 2], 1), sl.normalize2([3, 4]).x, tracker.save()];
  const copies = held.map((list) => [...list]);
  assert.ok(copies.every((copy) => copy.length > 0));
  growMemory();
  held.forEach((list, i) => assert.deepEqual([...list], copies[i]));
});

test("memory may grow inside a callback, and while pairs are visited", () => {
  const blocks = (from, to, observer) => (observer === 0 && growMemory(), to.x > 2);
  assert.deepEqual([...sl.lineOfSight2({ x: 0, y: 0 }, targets.position, blocks)], [1, 1, 0, 0]);
  const sight = new sl.Perception2();
  sight.update(observers, targets);
  const pairs = [];
  sight.forEachPair((observer, target) => {
    if (pairs.push(`${observer}${target}`) !== 1) return;
    sight.dispose();
    growMemory();
  });
  assert.deepEqual(pairs, ["01", "02", "12", "13", "23"]);
});

const tiles = new sl.TileOccluder();
tiles.set({ width: 4, height: 1 }, [0, 0, 0, 1]);
const { eye, forward, cone } = observers;
const trackerResults = (t) => [
  ...[t.gained(), t.lost(), t.alerted(), t.calmed(), t.forgotten(), t.targetsOf(0)],
  ...[t.rays().from, t.rays().target, t.rayIndices().observer],
];
const owners = [
  [sl.Perception2, (p) => p.update(observers, targets), (p) => [p.targetsOf(0), p.observersOf(1)]],
  [sl.Tracker2, (t) => t.update(observers, targets, frame, { occlusion: true }), trackerResults],
  [sl.TileFog, (f) => f.update(tiles, eye, forward, cone), (f) => [f.visible()]],
  [sl.ViewOutline2, (o) => o.update(eye, forward, cone, tiles), (o) => [o.pointsOf(0)]],
];

function assertEnded(views, message) {
  const reads = [(v) => v.length, (v) => v.at(0), (v) => v.includes(0), (v) => v.toArray(), (v) => [...v]];
  for (const view of views) for (const read of reads) assertRefused(() => read(view), message);
}

for (const [Class, update, resultsOf] of owners)
  test(`a stale or disposed result of a ${Class.name} throws`, () => {
    const owner = new Class();
    update(owner);
    const stale = resultsOf(owner);
    update(owner);
    assertEnded(stale, /before its object's last update/);
    const last = resultsOf(owner);
    owner.dispose();
    owner.dispose();
    assertEnded(last, /has been disposed of/);
    assertRefused(() => update(owner), /has been disposed of/);
  });

test("loading and copying end a tracker's results, and a failed update does not", () => {
  const tracker = new sl.Tracker2();
  for (const renew of [() => tracker.load(tracker.save()), () => tracker.copyFrom(new sl.Tracker2())]) {
    tracker.update(observers, targets, frame);
    const seen = tracker.targetsOf(0);
    assertRefused(() => tracker.update(observers, targets, { ...frame, targetIds: [1] }), /targetIds/, "sizeMismatch");
    assert.deepEqual([...seen], [1, 2]);
    renew();
    assertEnded([seen], /last update/);
  }
});

test("disposed walls are refused, but last while shapes hold them", () => {
  const walls = new sl.SegmentOccluder();
  walls.set([2, -1], [2, 1]);
  const shapes = new sl.ShapeOccluder2();
  shapes.set(sl.Shape2.segments(walls), { position: { x: 0, y: 0 } });
  const before = calls.sl_segment_occluder_destroy;
  walls.dispose();
  assertRefused(() => sl.lineOfSight2(eye, eye, walls), /occluders has been disposed of/);
  assert.equal(calls.sl_segment_occluder_destroy, before);
  assert.deepEqual([...sl.lineOfSight2({ x: 0, y: 0 }, targets.position, shapes)], [1, 1, 0, 0]);
  shapes.dispose();
  assert.ok(calls.sl_segment_occluder_destroy > before);
});

test("a result keeps its object from the finaliser", async () => {
  const seen = (() => {
    const sight = new sl.Perception2();
    sight.update(observers, targets);
    return sight.targetsOf(0);
  })();
  await collectGarbage();
  assert.deepEqual([...seen], [1, 2]);
});

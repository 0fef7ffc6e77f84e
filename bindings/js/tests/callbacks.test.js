import assert from "node:assert/strict";
import { test } from "node:test";
import * as sl from "sightlane";
import { assertRefused, crowd } from "./crowd.js";
import { initWatched } from "./module.js";

const { memoryBytes } = await initWatched();
const { observers, targets, frame } = crowd(4);
const through = (occluders) => ({ ...observers, occluders });
const third = (from, to, observer, target) => target === 2;

test("thousands of exceptions do no harm", () => {
  const sight = new sl.Perception2();
  const tracker = new sl.Tracker2();
  sight.update(through(third), targets);
  tracker.update(through(third), targets, frame);
  const [seen, saved, out] = [sight.targetsOf(0), tracker.save(), [7, 7, 7, 7]];
  const own = new Error("the game's own");
  const fail = () => {
    throw own;
  };
  const failing = [
    () => sight.update(through(fail), targets),
    () => tracker.update(through(fail), targets, { ...frame, seconds: 9 }),
    () => sl.lineOfSight2({ x: 0, y: 0 }, targets.position, fail, out),
  ];
  const isOwn = (error) => error === own;
  const before = memoryBytes();
  for (let i = 0; i < 5000; ++i) for (const run of failing) assert.throws(run, isOwn);
  assert.equal(memoryBytes(), before);
  assert.deepEqual([[...seen], tracker.save(), out], [[1], saved, [7, 7, 7, 7]]);
  tracker.update(observers, targets, { ...frame, seconds: 1 });
  const gained = Array.from(tracker.gained(), (event) => `${event.observer} ${event.target}`);
  assert.deepEqual(gained, ["100 102", "101 102"]);
});

test("no callback runs after one has thrown, whatever it threw", () => {
  let runs = 0;
  const fail = () => {
    ++runs;
    throw undefined;
  };
  const many = crowd(2000);
  const update = () => new sl.Perception2().update({ ...many.observers, occluders: [fail, fail] }, many.targets);
  assert.throws(update, (thrown) => thrown === undefined);
  assert.equal(runs, 1);
});

test("a callback must answer true or false", () => {
  const update = () =>
    new sl.Perception2().update(
      through(async () => true),
      targets,
    );
  assertRefused(update, /callback's answer is an object of type Promise/);
});

test("a callback may call the library, but not without end", () => {
  const far = (from, to) => sl.distance2(from, to)[0] > 1.5;
  const sight = new sl.Perception2();
  sight.update(through(far), targets);
  assert.deepEqual([...sight.targetsOf(0)], [1]);
  const again = () => (new sl.Tracker2().update(through(again), targets, frame), true);
  assertRefused(again, /end the recursion/);
  sight.update(through(far), targets);
  assert.equal(sight.pairCount, 3);
});

test("a callback cannot change or free what its call uses", () => {
  const walls = new sl.TileOccluder();
  walls.set({ width: 1, height: 1 }, [0]);
  const sight = new sl.Perception2();
  sight.update(observers, targets);
  const seen = sight.targetsOf(0);
  for (const [misuse, message] of [
    [() => walls.dispose(), /cannot dispose of/],
    [() => walls.setTile(0, 0, true), /cannot change/],
    [() => sight.dispose(), /cannot dispose of/],
    [() => sight.update(observers, targets), /is being updated/],
    [() => sight.pairCount, /is being updated/],
  ])
    assertRefused(() => sight.update(through([walls, misuse]), targets), message);
  assert.deepEqual([[...seen], walls.solid(0, 0)], [[1, 2], false]);
});

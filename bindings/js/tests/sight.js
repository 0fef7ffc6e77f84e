// answers.cpp's `print_objects`, in JavaScript.
import assert from "node:assert/strict";
import * as sl from "sightlane";
import { Memory, most, physics } from "./memory.js";
import { double, each, float, say, sayOutcome, vector } from "./transcript.js";

const m = new Memory();
const observerCount = 40;
const reasons = `seen leftOut notFinite itself layers outOfRange outsideAngle aboveOrBelow blocked notAmongNearest
  waitingForRay answeredBlocked outsideGainCone tooFaint justForgotten noForward held smoke`.split(/\s+/);

const bits = (word) => Array.from({ length: observerCount }, (_, i) => Number((word >> BigInt(i)) & 1n));
const explanation = (why) => [reasons.indexOf(why.reason), why.occluder];
const event = (e) => [e.observer, e.target, e.observerIndex, e.targetIndex];
const contact = (c) => [
  [c.target, double(c.lastSeenSeconds), vector(c.lastSeenPosition)],
  [float(c.visibility), float(c.awareness), c.seen, c.alert],
];

function makeWorld(d, everything) {
  const ids = Array.from({ length: observerCount + most }, (_, i) => 2 ** 40 - i);
  const cone = { fovDegrees: 120, range: 2.5 };
  const observers = { eye: m.vectors(d, 0, observerCount), forward: m.vectors(d, 1, observerCount), cone };
  const targets = { position: m.vectors(d, 2, most) };
  const frame = { seconds: 0, observerIds: ids.slice(0, observerCount), targetIds: ids.slice(observerCount) };
  if (!everything) return { d, observers, targets, frame, options: {} };
  return {
    d,
    observers: {
      ...observers,
      self: m.words("indices", observerCount),
      seesLayers: 6,
      occluders: physics,
      where: bits(~0x1021n),
      seesThrough: m.words("some_indices", observerCount, 1),
      ...(d === 3 && { verticalFovDegrees: 50, up: { x: 0, y: 0, z: 1 } }),
    },
    targets: { ...targets, layers: m.words("indices", most), radius: 0.125 },
    frame: {
      ...frame,
      gainCone: { fovDegrees: 90, range: 1.5 },
      visibilityFactor: m.floats("inputs", 12, most),
      coneFactor: 0.75,
    },
    options: {
      occlusion: true,
      rayBudget: 500,
      memorySeconds: 0.3,
      fillPerSecond: 9,
      drainPerSecond: 0.25,
      alertThreshold: 0.5,
      query: { nearest: 30, maxPairs: 5000, sorted: true },
      fillOnGain: false,
      minVisibility: 0.01,
      edgeVisibility: 0.2,
      loseAfterSeconds: 0.25,
    },
  };
}

function comparePairs(pairs, { d, observers, targets }) {
  const count = () => sl[`countTargets${d}`](pairs, observers.eye, targets, new Float32Array(observerCount));
  sayOutcome("Counts", count, (counts) => each(counts, float));
  // C++ has no `forEachPair`, so it is held to `targetsOf`.
  const visited = Array.from({ length: observerCount }, () => []);
  pairs.forEachPair((observer, target) => visited[observer].push(target));
  visited.forEach((seen, observer) => assert.deepEqual(seen, pairs.targetsOf(observer).toArray()));
}

function comparePerception(world) {
  const { d, observers, targets, options } = world;
  const sight = new sl[`Perception${d}`]();
  for (const query of [{ maxPairs: 1 }, { maxRays: 1 }, options.query])
    sayOutcome("Update", () => sight.update(observers, targets, query));
  say("PairCount", sight.pairCount);
  say("ObserverCount", sight.observerCount);
  say("TargetCount", sight.targetCount);
  comparePairs(sight, world);
  for (let i = 0; i <= most; ++i) {
    let why;
    sayOutcome("Explain", () => (why = sl[`explain${d}`](observers, targets, i % observerCount, i, { nearest: 5 })));
    if (why) say("Why", explanation(why), sl.explanationToString(why), sl.sightReasonToString(why.reason));
  }
  for (let i = 0; i <= most; ++i) {
    say("TargetsOf", each(sight.targetsOf(i)));
    sayOutcome("ObserversOf", () => sight.observersOf(i), each);
  }
}

function compareChanges(tracker, { d, frame: { observerIds, targetIds } }) {
  const noise = { observer: observerIds[1], target: targetIds[0], position: m.vector(d, 5) };
  sayOutcome("Stimulate", () => tracker.stimulate({ ...noise, amount: 0.75, ageSeconds: 0.125 }));
  sayOutcome("Forget", () => tracker.forget(observerIds[1], targetIds[1]));
  sayOutcome("ForgetTarget", () => tracker.forgetTarget(targetIds[2]));
  sayOutcome("ShiftOrigin", () => tracker.shiftOrigin(m.vector(d, 6)));
  say("SavedSize", tracker.savedSize);
  let bytes;
  sayOutcome("Save", () => (bytes = tracker.save()));
  say("Bytes", each(bytes));
  sayOutcome("ForgetTarget", () => tracker.forgetTarget(targetIds[3]));
  sayOutcome("Load", () => tracker.load(bytes));
}

function compareResults(tracker) {
  say("Gained", each(tracker.gained(), event));
  say("Lost", each(tracker.lost(), event));
  say("Alerted", each(tracker.alerted(), event));
  say("Calmed", each(tracker.calmed(), event));
  const forgotten = (e) => [event(e), contact(e.contact)];
  say("Forgotten", each(tracker.forgotten(), forgotten));
  say("RayIndices", each(tracker.rayIndices().observer), each(tracker.rayIndices().target));
  say("PairCount", tracker.pairCount);
  const { ticket, from, to, observer, target } = tracker.rays();
  say("Rays", ticket, each(from, vector), each(to, vector), each(observer), each(target));
  const word = m.mask(0, 64);
  const clear = Array.from({ length: from.length }, (_, i) => word[i % 64]);
  sayOutcome("Answer", () => tracker.answer(ticket, clear));
}

function compareTracker(world) {
  const { d, observers, targets, frame, options } = world;
  const tracker = new sl[`Tracker${d}`]();
  const update = () => tracker.update(observers, targets, frame, options);
  for (let step = 0; step < 6; ++step) {
    frame.seconds += 0.25;
    frame.hold = step === 2 ? bits(0x3333n) : undefined;
    targets.position = m.vectors(d, 2 + (step >> 1), most);
    sayOutcome("Update", update);
    compareResults(tracker);
    if (step === 3) compareChanges(tracker, world);
  }
  comparePairs(tracker, world);
  for (let i = 0; i < observerCount; ++i) {
    sayOutcome("Explain", () => tracker.explain(observers, targets, frame, options, i, 3 * i), explanation);
    say("TargetsOf", each(tracker.targetsOf(i)));
  }
  frame.grouped = true;
  sayOutcome("Update", update);
  const copy = new sl[`Tracker${d}`]();
  sayOutcome("CopyFrom", () => copy.copyFrom(tracker));
  for (const observer of frame.observerIds) {
    say("ContactCount", copy.contactCount(observer));
    say("ContactsOf", copy.contactsOf(observer).slice(0, 20).map(contact));
    const known = copy.contact(observer, frame.targetIds[0]);
    say("Contact", known ? contact(known) : []);
  }
}

export function compareSight() {
  for (const d of [2, 3])
    for (const everything of [false, true]) {
      const world = makeWorld(d, everything);
      comparePerception(world);
      compareTracker(world);
    }
}

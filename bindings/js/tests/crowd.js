import assert from "node:assert/strict";

/** Agents a step apart in a row, each of whom sees the next two. */
export function crowd(count) {
  const position = Array.from({ length: count }, (_, i) => ({ x: i + 0.5, y: 0.5 }));
  const ids = Array.from({ length: count }, (_, i) => 100 + i);
  return {
    observers: { eye: position, forward: { x: 1, y: 0 }, cone: { fovDegrees: 90, range: 2.5 }, self: "sameIndex" },
    targets: { position },
    frame: { seconds: 0, observerIds: ids, targetIds: ids },
  };
}

export function assertRefused(run, message, status = "invalidArgument") {
  assert.throws(run, { name: "SightlaneError", status, message });
}

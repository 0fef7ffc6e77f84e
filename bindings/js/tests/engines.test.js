// With objects that have the engines' members. The examples' check has the engines themselves.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as sl from "sightlane";
import { assertRefused } from "./crowd.js";

await sl.init();

function phaserLayer(changes, layerChanges) {
  const row = [{ index: 1, collides: true }, { index: 2, collides: false }, { index: -1, collides: true }, null];
  const layer = { data: [row], width: 4, height: 1, baseTileWidth: 16, baseTileHeight: 16, orientation: 0 };
  return { x: 5, y: 7, scaleX: 2, scaleY: 2, rotation: 0, layer: { ...layer, ...layerChanges }, ...changes };
}

test("a Phaser layer gives its place, its scale and the tiles that block", () => {
  const walls = sl.wallsFromPhaser(phaserLayer());
  const row = () => [0, 1, 2, 3].map((x) => Number(walls.solid(x, 0)));
  assert.deepEqual(walls.grid, { width: 4, height: 1, cellSize: 32, origin: { x: 5, y: 7 }, up: "y" });
  assert.deepEqual(row(), [1, 0, 0, 0]);
  assert.equal(sl.wallsFromPhaser(phaserLayer(), { blocks: (tile) => tile.index !== 1, into: walls }), walls);
  assert.deepEqual(row(), [0, 1, 0, 0]);
});

test("a Phaser layer that would give wrong walls is refused", () => {
  for (const [layer, message] of [
    [null, /give a TilemapLayer/],
    [phaserLayer().layer, /give a TilemapLayer/],
    [phaserLayer({ rotation: 1 }), /not upright squares/],
    [phaserLayer({ scaleY: 1 }), /not upright squares/],
    [phaserLayer({ scaleX: -1, scaleY: -1 }), /not upright squares/],
    [phaserLayer({}, { orientation: 1 }), /not upright squares/],
    [phaserLayer({}, { data: [Array(4).fill({ index: 1, collides: false })] }), /call setCollision/],
  ])
    assertRefused(() => sl.wallsFromPhaser(layer), message);
});

const movedBy = (x) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];
const attribute = (rows) => ({
  count: rows.length,
  ...Object.fromEntries([..."XYZ"].map((axis, c) => [`get${axis}`, (i) => rows[i][c]])),
});

function threeObject(members, x = 0) {
  return { name: "thing", children: [], matrixWorld: { elements: movedBy(x) }, updateWorldMatrix() {}, ...members };
}

/** A triangle across the x axis. */
function threeMesh(members, x) {
  const position = attribute([
    [0, 9, 9],
    [0, -1, -1],
    [0, 1, -1],
    [0, 0, 1],
  ]);
  const index = attribute([[1], [2], [3]]);
  const geometry = { index, attributes: { position }, drawRange: { start: 0, count: Infinity } };
  return threeObject({ isMesh: true, geometry, ...members }, x);
}

test("a three.js object gives each mesh and instance where it stands", () => {
  const instanceMatrix = { array: Float32Array.from([1, 2, 3].flatMap(movedBy)) };
  const instances = threeMesh({ isInstancedMesh: true, count: 2, instanceMatrix }, 1);
  const glass = threeObject({ name: "glass", children: [threeMesh({}, 1)] });
  const root = threeObject({ children: [threeMesh({}, 5), glass, threeObject({ children: [instances] })] });
  const walls = sl.wallsFromThree(root, { blocks: (object) => object.name !== "glass" });
  const ends = (step) => [1, 2, 3, 4, 5].map((x) => ({ x: x + step, y: 0, z: 0 }));
  assert.deepEqual([...sl.lineOfSight3(ends(-0.25), ends(0.25), walls)], [1, 0, 0, 1, 0]);
  assert.equal(sl.wallsFromThree(root, { into: walls }), walls);
  assert.equal(walls.size, 4);
});

test("a three.js object that would give wrong walls is refused", () => {
  assertRefused(() => sl.wallsFromThree({ scene: threeMesh() }), /give an Object3D, such as gltf.scene/);
  assertRefused(() => sl.wallsFromThree(undefined), /root is undefined/);
  assertRefused(() => sl.wallsFromThree(threeObject()), /holds no triangle/);
  assertRefused(() => sl.wallsFromThree(threeMesh({ isBatchedMesh: true })), /"thing" is a BatchedMesh/);
});

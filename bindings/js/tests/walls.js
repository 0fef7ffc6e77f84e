// answers.cpp's `print_walls` and `print_shapes`, in JavaScript.
import * as sl from "sightlane";
import { Memory, most } from "./memory.js";
import { each, float, say, sayOutcome, vector } from "./transcript.js";

const m = new Memory();
const grid = { width: 8, height: 6, cellSize: 0.5, origin: { x: -2, y: -1.5 }, up: "z" };

function sayGrid({ width, height, cellSize, origin, up }) {
  say("Grid", width, height, float(cellSize), vector(origin), ["y", "z"].indexOf(up));
}

function saySight(d, walls) {
  sayOutcome("Sight", () => sl[`lineOfSight${d}`](m.vectors(d, 0, most), m.vectors(d, 1, most), walls), each);
}

function sayMask(call, result, run) {
  let mask;
  sayOutcome(call, () => (mask = run()));
  say(result, each(mask));
}

function compareFog(tiles) {
  const fog = new sl.TileFog();
  const cone = { fovDegrees: 100, range: 2 };
  sayOutcome("Update", () => fog.update(tiles, m.vectors(2, 0, 5), m.vectors(2, 1, 5), cone, { where: m.mask(1, 5) }));
  say("Visible", each(fog.visible()));
  sayGrid(fog.grid);
  sayMask("VisibleAt", "Lit", () => fog.visibleAt(m.vectors(2, 2, most)));
  sayMask("VisibleAt", "Lit", () => fog.visibleAt3(m.vectors(3, 3, most)));
  sayMask("VisibleAt", "Lit", () => fog.visibleAtWithRadius2(m.vectors(2, 2, most), 0.25));
  sayMask("VisibleAt", "Lit", () => fog.visibleAtWithRadius3(m.vectors(3, 3, most), 0.25));
}

export function compareWalls() {
  const solid = Uint8Array.from({ length: 48 }, (_, i) => (i % 11 === 0 ? i : 0));
  const tiles = new sl.TileOccluder();
  const terrain = new sl.TerrainOccluder();
  const segments = new sl.SegmentOccluder();
  const mesh = new sl.MeshOccluder();
  sayOutcome("Set", () => tiles.set(grid, solid.subarray(0, 47)));
  sayOutcome("Set", () => tiles.set(grid, solid));
  sayOutcome("Set", () => terrain.set(grid, m.floats("inputs", 8, 48)));
  sayOutcome("Set", () => segments.set(m.vectors(2, 2, 6), m.vectors(2, 3, 6)));
  sayOutcome("Set", () => mesh.set(m.vectors(3, 2, most), m.words("indices", 36)));
  sayOutcome("SetTile", () => tiles.setTile(7, 2, true));
  sayOutcome("SetHeight", () => terrain.setHeight(7, 2, 3));
  for (const walls of [segments, mesh]) sayOutcome("SetEnabled", () => walls.setEnabled(1, 2, false));
  for (const walls of [tiles, terrain]) sayGrid(walls.grid);
  for (const walls of [segments, mesh]) say("Size", walls.size);
  for (const i of [sl.noIndex, ...Array(64).keys()]) {
    say("Solid", tiles.solid(i % 8, i >>> 3));
    say("Height", float(terrain.height(i % 8, i >>> 3)));
    for (const walls of [segments, mesh]) say("Enabled", walls.enabled(i));
  }
  sayMask("SolidAt", "OnSolid", () => tiles.solidAt2(m.vectors(2, 0, most)));
  sayMask("SolidAt", "OnSolid", () => tiles.solidAt3(m.vectors(3, 1, most)));
  for (const walls of [tiles, segments]) saySight(2, walls);
  for (const walls of [tiles, terrain, mesh]) saySight(3, walls);

  sayOutcome("Set", () => terrain.set(grid, m.floats("inputs", 12, 48), "falling"));
  saySight(3, terrain);
  sayOutcome("Set", () => mesh.set(m.vectors(3, 3, most), m.words("indices", 36), "z"));
  saySight(3, mesh);
  sayOutcome("Set", () => mesh.set(m.vectors(3, 2, most), Uint16Array.from(m.words("indices", 30)), "z"));
  saySight(3, mesh);
  sayOutcome("SetTriangles", () => mesh.setTriangles(m.vectors(3, 2, 30), "z"));
  saySight(3, mesh);
  compareFog(tiles);
}

function compareOutlines(d, walls) {
  const all = { tolerance: 0.125, seesThrough: [1, 0, 1, 0], ...(d === 3 && { up: { x: 0, y: 0, z: 1 } }) };
  const outline = new sl[`ViewOutline${d}`]();
  const cone = { fovDegrees: 200, range: 3 };
  for (const options of [undefined, all]) {
    sayOutcome("Update", () => outline.update(m.vectors(d, 0, 4), m.vectors(d, 1, 4), cone, walls, options));
    say("ObserverCount", outline.observerCount);
    for (let i = 0; i <= 4; ++i) say("PointsOf", each(outline.pointsOf(i), vector));
  }
}

function comparePlaced(d, kinds) {
  const shapes = new sl[`ShapeOccluder${d}`]();
  const position = m.vectors(d, 4, 5);
  for (const given of [kinds[0], kinds]) {
    sayOutcome("Set", () => shapes.set(given, { position }));
    saySight(d, shapes);
  }
  compareOutlines(d, shapes);
  const turn = d === 2 ? { forward: m.vectors(2, 5, 5) } : { rotation: m.vectors(4, 5, 5) };
  sayOutcome("Set", () => shapes.set(kinds, { position, kind: [4, 0, 3, 1, 2], scale: m.vectors(4, 5, 5).w, ...turn }));
  saySight(d, shapes);
  say("Size", shapes.size);
}

export function compareShapes() {
  const { Shape2, Shape3 } = sl;
  const segments = new sl.SegmentOccluder();
  const mesh = new sl.MeshOccluder();
  say("Limits", [sl.minShapeSize, sl.maxShapeSize, sl.minShapeScale, sl.maxShapeScale].map(float), sl.maxShapes);
  sayOutcome("Set", () => segments.set(m.vectors(2, 2, 2), m.vectors(2, 3, 2)));
  sayOutcome("SetTriangles", () => mesh.setTriangles(m.vectors(3, 2, 12)));
  comparePlaced(2, [
    Shape2.segments(segments),
    Shape2.circle(0.3),
    Shape2.box({ x: 0.25, y: 0.5 }),
    Shape2.capsule(0.2, 0.9),
    Shape2.withSightDepth(Shape2.circle(1), 1.5),
  ]);
  comparePlaced(3, [
    Shape3.mesh(mesh),
    Shape3.sphere(0.3),
    Shape3.box({ x: 0.25, y: 0.5, z: 0.75 }),
    Shape3.capsule(0.2, 0.9),
    Shape3.withSightDepth(Shape3.sphere(1), 1.5),
  ]);
}

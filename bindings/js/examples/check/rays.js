// Runs in the page. Each function gives the library's answers and the engine's, for the same pairs of points.
import { lineOfSight2, lineOfSight3 } from "sightlane";

function scatter(count, point) {
  let state = 1;
  const random = () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
  return Array.from({ length: count }, () => point((low, high) => Math.fround(low + (high - low) * random())));
}

export async function phaserRays(count) {
  const { default: Phaser } = await import("phaser");
  const { layer, walls } = (await import("../phaser/main.ts")).heist;
  const isOnFloor = ({ x, y }) => layer.getTileAtWorldXY(x, y)?.collides === false;
  const isClear = ([a, b], dx = 0, dy = 0) => {
    const line = new Phaser.Geom.Line(a.x + dx, a.y + dy, b.x + dx, b.y + dy);
    return layer.getTilesWithinShape(line, { isColliding: true }).length === 0;
  };
  // The library rounds the ends by up to 1/256 of a tile, and blocks a line that passes as near to a solid one.
  const margin = layer.layer.tileWidth / 128;
  const grazes = (pair) =>
    isClear(pair) && [-margin, margin].some((dx) => !isClear(pair, dx, -margin) || !isClear(pair, dx, margin));
  const pairs = scatter(count, (between) => {
    const from = { x: between(0, layer.width), y: between(0, layer.height) };
    return [from, { x: from.x + between(-250, 250), y: from.y + between(-250, 250) }];
  }).filter((pair) => pair.every(isOnFloor) && !grazes(pair));
  const [from, to] = [0, 1].map((end) => pairs.map((pair) => pair[end]));
  return { pairs, ours: [...lineOfSight2(from, to, walls)], theirs: pairs.map((pair) => +isClear(pair)) };
}

export async function threeRays(count) {
  const { DoubleSide, Raycaster, Vector3 } = await import("three");
  const { level, wagon, occluders } = await import("../three/main.ts");
  // A Raycaster skips the backs of faces, unless they are drawn.
  for (const root of [level, wagon]) root.traverse((object) => object.material?.setValues({ side: DoubleSide }));
  const point = (between) => new Vector3(between(-13, 13), between(0.1, 3.5), between(-9, 9));
  // The library sees into a solid shape, and out of one.
  wagon.geometry.computeBoundingBox();
  const isOutside = (end) => !wagon.geometry.boundingBox.containsPoint(wagon.worldToLocal(end.clone()));
  const pairs = scatter(count, (between) => [point(between), point(between)]).filter((pair) => pair.every(isOutside));
  const [from, to] = [0, 1].map((end) => pairs.map((pair) => pair[end]));
  const hits = ([a, b]) =>
    new Raycaster(a, b.clone().sub(a).normalize(), 0, a.distanceTo(b)).intersectObjects([level, wagon]);
  const theirs = pairs.map((pair) => +(hits(pair).length === 0));
  return { pairs, ours: [...lineOfSight3(from, to, occluders)], theirs };
}

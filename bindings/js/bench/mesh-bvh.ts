// The peer for meshes: the grid, and three-mesh-bvh for each ray.
// A `shapecast` that stops at any hit is quicker than `raycastFirst`, which finds the nearest and describes it.
import { Box3, BufferAttribute, BufferGeometry, Ray, Vector3 } from "three";
import { MeshBVH, SAH } from "three-mesh-bvh";
import { coneSearch } from "./grid.ts";
import type { Contender, Town } from "./town.ts";

export function meshBvh(town: Town): Contender {
  const { vertices, indices } = town.mesh();
  const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(vertices, 3));
  geometry.setIndex(new BufferAttribute(indices, 1));
  const bvh = new MeshBVH(geometry, { strategy: SAH, targetLeafSize: 12 });
  // The build has put the indices in the tree's order.
  const corners = Array.from(indices, (index) => new Vector3().fromArray(vertices, 3 * index));
  const inCones = coneSearch(town);
  const ray = new Ray();
  const rayBox = new Box3();
  const [end, hit] = [new Vector3(), new Vector3()];

  const anyHit = {
    // The rays are short, so their own boxes prune the tree more cheaply than a test of the ray does.
    intersectsBounds: (box: Box3, isLeaf: boolean) => box.intersectsBox(rayBox) && (!isLeaf || ray.intersectsBox(box)),
    intersectsRange(first: number, count: number): boolean {
      for (let i = 3 * first; i < 3 * (first + count); i += 3)
        if (ray.intersectTriangle(corners[i], corners[i + 1], corners[i + 2], true, hit))
          if (hit.distanceToSquared(ray.origin) <= ray.direction.lengthSq()) return true;
      return false;
    },
  };

  return (frame, pairs) => {
    const { x, y } = frame.position;
    let length = 0;
    for (let i = 0, count = inCones(frame, pairs); i < count; i += 2) {
      const observer = (pairs[length] = pairs[i]);
      const target = (pairs[length + 1] = pairs[i + 1]);
      ray.origin.set(x[observer], 0, y[observer]);
      ray.direction.subVectors(end.set(x[target], 0, y[target]), ray.origin);
      rayBox.min.copy(ray.origin).min(end);
      rayBox.max.copy(ray.origin).max(end);
      if (!bvh.shapecast(anyHit)) length += 2;
    }
    return length;
  };
}

import { MeshOccluder } from "./api.js";
import { refuse, refuseType } from "./errors.js";

interface Attribute {
  readonly count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

/** What is read of a three.js `Object3D`. */
export interface ThreeObject {
  readonly name: string;
  readonly children: readonly ThreeObject[];
  readonly matrixWorld: { readonly elements: ArrayLike<number> };
  updateWorldMatrix(parents: boolean, children: boolean): void;
}

interface ThreeMesh extends ThreeObject {
  readonly isMesh?: boolean;
  readonly isBatchedMesh?: boolean;
  readonly isInstancedMesh?: boolean;
  readonly count: number;
  readonly instanceMatrix: { readonly array: Float32Array };
  readonly geometry: {
    readonly index: Attribute | null;
    readonly attributes: { readonly position?: Attribute };
    readonly drawRange: { readonly start: number; readonly count: number };
  };
}

export interface ThreeWallOptions<Node> {
  /** Return false to leave out an object and all below it, such as glass. By default all block, hidden ones too. */
  blocks?: (object: Node) => boolean;
  /** Walls to set again, in place of new ones. */
  into?: MeshOccluder;
}

/** In place, by a matrix of 4 by 4 in columns. */
function transform(points: Float64Array, matrix: ArrayLike<number>): void {
  for (let i = 0; i < points.length; i += 3) {
    const x = points[i];
    const y = points[i + 1];
    const z = points[i + 2];
    for (let c = 0; c < 3; ++c) points[i + c] = matrix[c] * x + matrix[4 + c] * y + matrix[8 + c] * z + matrix[12 + c];
  }
}

/** Three for each triangle that is drawn, in the mesh's own space. */
function cornersOf({ geometry: { index, attributes, drawRange } }: ThreeMesh): Float64Array {
  const position = attributes.position;
  if (position === undefined) return new Float64Array();
  const drawn = Math.max(Math.min(drawRange.count, (index ?? position).count - drawRange.start), 0);
  const corners = new Float64Array(3 * (drawn - (drawn % 3)));
  for (let i = 0; 3 * i < corners.length; ++i) {
    const vertex = index ? index.getX(drawRange.start + i) : drawRange.start + i;
    corners[3 * i] = position.getX(vertex);
    corners[3 * i + 1] = position.getY(vertex);
    corners[3 * i + 2] = position.getZ(vertex);
  }
  return corners;
}

function collect(mesh: ThreeMesh, blocks: (object: ThreeObject) => boolean, parts: Float64Array[]): void {
  if (!blocks(mesh)) return;
  if (mesh.isBatchedMesh) refuse(`"${mesh.name}" is a BatchedMesh, which cannot be read; leave it out with blocks`);
  if (mesh.isMesh) {
    const corners = cornersOf(mesh);
    for (let i = 0; i < (mesh.isInstancedMesh ? mesh.count : 1); ++i) {
      const placed = corners.slice();
      if (mesh.isInstancedMesh) transform(placed, mesh.instanceMatrix.array.subarray(16 * i));
      transform(placed, mesh.matrixWorld.elements);
      parts.push(placed);
    }
  }
  for (const child of mesh.children) collect(child as ThreeMesh, blocks, parts);
}

/**
 * Walls from every mesh in a three.js object, such as a glTF scene, where it now stands in the world. Instanced meshes
 * count, and a skinned one is taken at rest. For what moves, use a `ShapeOccluder3`.
 *
 * @throws If it holds no triangle, as when a model has not loaded yet.
 */
export function wallsFromThree<Node extends ThreeObject>(
  root: Node,
  options: ThreeWallOptions<Node["children"][number]> = {},
): MeshOccluder {
  if (typeof root?.updateWorldMatrix !== "function") refuseType("root", root, "an Object3D, such as gltf.scene");
  root.updateWorldMatrix(true, true);
  const parts: Float64Array[] = [];
  collect(root as ThreeObject as ThreeMesh, options.blocks ?? (() => true), parts);
  const corners = new Float32Array(parts.reduce((length, part) => length + part.length, 0));
  if (corners.length === 0) refuse("root holds no triangle; wait until the model has loaded");
  let filled = 0;
  for (const part of parts) {
    corners.set(part, filled);
    filled += part.length;
  }
  const walls = options.into ?? new MeshOccluder();
  walls.setTriangles(corners);
  return walls;
}

// The forms in which JavaScript gives and gets values. Inputs are copied, so an array may be changed after the call.
import type { View } from "./objects.js";

export interface Vec2 {
  x: number;
  y: number;
}

export interface Vec3 extends Vec2 {
  z: number;
}

/** A rotation; `w` is the real part. */
export interface Quat extends Vec3 {
  w: number;
}

/** An array for each component: the quickest form of many vectors. */
export type Columns<V, Numbers = Float32Array> = { [Axis in keyof V]: Numbers };

/** A typed array, a plain one, or a result. */
export type Numbers = ArrayLike<number> | View<number>;

/** An array of objects with these components, an array for each component, or all the components in one array. */
export type Vectors<V> = ArrayLike<Readonly<V>> | View<V> | Columns<V, ArrayLike<number>> | ArrayLike<number>;

/** One number for all elements, or one for each. */
export type NumberIn = number | Numbers;

/** One vector for all elements, or one for each. */
export type VectorIn<V> = Readonly<V> | Vectors<V>;

/** An array that a call writes. Its length is the count of elements. */
export interface NumbersOut {
  readonly length: number;
  [index: number]: number;
}

/** The same for vectors. An object, or each in an array of them, has its components set. */
export type VectorsOut<V> = V | ArrayLike<V> | Columns<V, NumbersOut> | NumbersOut;

/** An element for each agent: any but 0 and `false` is set. */
export type Mask = ArrayLike<number | boolean> | View<number>;

/**
 * A field of view with a range. It sees a target that is within the range, and either within the near radius or less
 * than half the angle from forward. The range is unlimited by default, and the near radius 0.
 */
export type Cone = ({ fovDegrees: number } | { fovRadians: number } | { minCosine: number }) & {
  range?: number;
  nearRadius?: number;
};

/** One cone for all agents, or one for each. */
export type ConeIn = Cone | ArrayLike<Cone>;

/** The target that each observer is: `"sameIndex"`, or an index for each. */
export type Self = "sameIndex" | NumberIn;

/** Which of the world's axes points up. A grid lies along the other two. */
export type UpAxis = "y" | "z";

/** Where a grid of tiles or heights lies in the world. Its arrays go row by row. */
export interface GroundGrid {
  /** How many tiles or heights it has along its x: at most 20,000. */
  width: number;
  height: number;
  /** 1 by default. */
  cellSize?: number;
  /** The low corner of the first tile, or where the first height stands. (0, 0) by default. */
  origin?: Vec2;
  /** `"y"` by default. 2D ignores it. */
  up?: UpAxis;
}

/**
 * Your own test of one ray, which returns whether it is blocked. The vectors are reused, so do not keep them. It may
 * get a ray several times, and must answer alike. If it throws, so does the call, which has then changed nothing.
 */
export type OccluderCallback<V> = (from: Readonly<V>, to: Readonly<V>, observer: number, target: number) => boolean;

/** Every `stride`th element of `data` from `offset` on, as in an interleaved vertex buffer. Both count elements. */
export interface Strided<Data> {
  data: Data;
  stride: number;
  offset?: number;
}

/** The lines of sight for your own physics to test, by rising observer id, then target id. */
export interface Rays<V> {
  /** For `answer`. */
  ticket: number;
  from: View<V>;
  to: View<V>;
  observer: View<number>;
  target: View<number>;
}

/** The cone and the point of each ray, as indices into the last update's arrays. */
export interface RayIndices {
  observer: View<number>;
  target: View<number>;
}

// Every row of kernels.inc on the memory that C++ had: the same status and cause, and the same bytes afterwards.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as sl from "sightlane";
import { answers, hashOf, inJavaScript, outcome } from "./answers.js";
import { cones, Memory, physics } from "./memory.js";

/** Makes each argument of kernel_calls.hpp's `call`, by its name there, from its dimension and its subscript. */
function argumentsOf(m, kernel, { n, singles, options, size }, maskOut) {
  const one = (k) => ((singles >> k) & 1) !== 0;
  const real = (k) => (one(k) ? m.floats("inputs", 4 * k + 3, 1)[0] : m.floats("inputs", 4 * k + 3, n));
  const vec = (d, k) => (one(k) ? m.vector(d, k) : m.vectors(d, k, n));
  const integers = () => (one(0) ? 7 : m.words("indices", n));
  const vecOut = (d) => m.columns(d, "outputs", 0, size);
  const ifOptions = (members) => (options ? members : undefined);
  const in3D = (d, members) => (d === 3 ? members : {});
  const where = m.mask(1, n);
  const strided = (length) => {
    const Type = /Relative/.test(kernel) ? Float64Array : /Uint32/.test(kernel) ? Uint32Array : Float32Array;
    const stride = 24 / Type.BYTES_PER_ELEMENT;
    return { data: m.array(Type, "structs", stride * length), stride };
  };
  return {
    real: (d, k) => real(k),
    vec,
    quat: () => (one(0) ? m.vector(4, 3) : m.vectors(4, 3, n)),
    mask: (d, k) => m.mask(k, n),
    cone: () => (one(0) ? { minCosine: 0.2, range: 3 } : cones.slice(0, n)),
    indices: () => m.words("indices", n),
    some_indices: () => m.words("some_indices", n),
    integers,
    nine: () => 9,
    comparison: () => "greater",
    origin: () => ({ x: 1, y: 2, z: 3 }),
    occluders: () => physics,
    pairs() {
      const sight = new sl.Perception2();
      sight.update({ eye: m.vectors(2, 0, n), cone: { minCosine: -1, range: 2 } }, { position: m.vectors(2, 1, n) });
      return sight;
    },
    shapes(d) {
      const { capsule, withSightDepth } = sl[`Shape${d}`];
      const shapes = new sl[`ShapeOccluder${d}`]();
      const placements = { kind: [0, 0, 1, 0], position: m.vectors(d, 4, 4) };
      shapes.set([capsule(0.5, 2), withSightDepth(capsule(9, 20), 6)], placements);
      return shapes;
    },
    strided_view: () => strided(n),
    strided_out: () => strided(size),
    real_out: () => m.floats("outputs", 3, size),
    vec_out: vecOut,
    quat_out: () => vecOut(4),
    mask_out: maskOut,
    uint_out: () => m.words("chosen", size),
    targets: (d) => ({ position: vec(d, 1), ...ifOptions({ layers: integers() }) }),
    steer_options: () => ifOptions({ where }),
    move_options: () => (options ? { where, arrived: maskOut() } : undefined),
    rotate_options: () => ifOptions({ where, up: vec(3, 5) }),
    prompt_options: () => ifOptions({ prefer: "nearest", current: 5, margin: 0.5 }),
    visibility_options: () => ifOptions({ edgeVisibility: 0.5, targetRadius: real(5) }),
    pair_filter: () => ifOptions({ seesLayers: 6, range: real(3), where }),
    view_options: (d) =>
      ifOptions({ targetRadius: real(5), ...in3D(d, { verticalFovDegrees: real(6), up: vec(3, 5) }) }),
    cast_options: (d) =>
      ifOptions({ normal: vecOut(d), occluder: m.words("chosen", size), element: m.words("some_indices", n) }),
    sphere_trigger: (d) => ({ forward: vec(d, 4), radius: real(4), ...ifOptions({ center: vec(d, 7) }) }),
    box_trigger: (d) => ({
      forward: vec(d, 4),
      halfDepth: real(4),
      halfWidth: real(5),
      ...in3D(d, { halfHeight: real(6), ...ifOptions({ up: vec(3, 5) }) }),
      ...ifOptions({ center: vec(d, 7) }),
    }),
    gate: (d) => ({
      forward: vec(d, 4),
      ...ifOptions({ center: vec(d, 7), halfWidth: real(5), ...in3D(d, { halfHeight: real(6), up: vec(3, 5) }) }),
    }),
  };
}

function run(kernel, names, scene) {
  const m = new Memory();
  let flags;
  const make = argumentsOf(m, kernel, scene, () => (flags = m.mask(2, scene.size)));
  const returned = names.find((name) => name === "choice" || name === "found");
  const values = names
    .filter((name) => name !== returned && name !== "executor")
    .map((name) => {
      const [, start, d, end, k] = name.match(/^([a-z_]+)(\d*)([a-z_]*)(?:\[(\d)\])?/);
      return make[start + end](Number(d), Number(k));
    });
  const status = outcome(() => {
    const result = sl[kernel](...values);
    if (returned) m.words(returned, 1)[0] = result;
    if (flags) m.setMask(2, flags);
  });
  return `${status} ${hashOf(m.bytes)}`;
}

export function compareKernels() {
  const rows = [...readFileSync("kernels.inc", "utf8").matchAll(/^KERNEL\(sl_(\w+), (.*)\)$/gm)];
  const cNames = new Map(rows.map(([, c, twin]) => [twin, c]));
  const differing = [];
  for (const [cpp, names, count, singles, options, short, expected] of answers("kernel")) {
    const kernel = inJavaScript(cNames.get(`${cpp}, ${names}`).replace(/_with_(options|executor)/, ""));
    if (kernel === "loadStridedCones") continue; // A cone is a plain object here.
    const scene = { n: Number(count), singles: Number(singles), options: options === "1", size: count - short };
    const found = run(kernel, names.split(", "), scene);
    if (found !== inJavaScript(expected))
      differing.push(`${kernel} ${JSON.stringify(scene)}: ${found}, not ${expected}`);
  }
  assert.deepEqual(differing, []);
}

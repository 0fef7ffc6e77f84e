// The package as a game calls it. A frame copies the agents in, and reads every pair out.
import { init, MeshOccluder, Perception2, Perception3, TileOccluder } from "../../../build/js/package/dist/index.js";
import { range, type Contender, type Town } from "./town.ts";

export const backend = await init();

const cone = { fovDegrees: 90, range };

const out: { pairs: Uint32Array; length: number } = { pairs: new Uint32Array(), length: 0 };

// One function for all frames, so that the engine can inline it into `forEachPair`.
function keepPair(observer: number, target: number): void {
  const { pairs, length } = out;
  pairs[length] = observer;
  pairs[length + 1] = target;
  out.length = length + 2;
}

function readPairs(perception: Perception2 | Perception3, pairs: Uint32Array): number {
  out.pairs = pairs;
  out.length = 0;
  perception.forEachPair(keepPair);
  return out.length;
}

export function withTiles({ side, solid }: Town): Contender {
  const occluders = new TileOccluder();
  occluders.set({ width: side, height: side }, solid);
  const perception = new Perception2();
  return ({ position, forward }, pairs) => {
    perception.update({ eye: position, forward, cone, self: "sameIndex", occluders }, { position });
    return readPairs(perception, pairs);
  };
}

export function withMesh(town: Town): Contender {
  const { vertices, indices } = town.mesh();
  const occluders = new MeshOccluder();
  occluders.set(vertices, indices);
  const perception = new Perception3();
  const zeros = new Float32Array(town.agents.length);
  return (frame, pairs) => {
    const position = { x: frame.position.x, y: zeros, z: frame.position.y };
    const forward = { x: frame.forward.x, y: zeros, z: frame.forward.y };
    perception.update({ eye: position, forward, cone, self: "sameIndex", occluders }, { position });
    return readPairs(perception, pairs);
  };
}

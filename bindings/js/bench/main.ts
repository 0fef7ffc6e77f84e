// Times the package against its peers, in turns over the same frames, and prints a Markdown table.
// With --check it only compares the answers of one frame.
import { cpus } from "node:os";
import { countDifferences } from "./answers.ts";
import { meshBvh } from "./mesh-bvh.ts";
import { backend, withMesh, withTiles } from "./sightlane.ts";
import { tileWalk } from "./tile-walk.ts";
import { Town, type Contender, type Frame } from "./town.ts";

const isCheck = process.argv.includes("--check");
const warmUpRounds = isCheck ? 0 : 8;
const rounds = isCheck ? 1 : 21;

// A `TileOccluder` moves a ray's ends by up to 1/256 of a tile, and blocks it within 1/256 of a wall.
const matches = [
  { title: "A grid and a tile walk", makers: [tileWalk, withTiles], slack: 2 / 256, agentsPerTurn: 100_000 },
  { title: "A grid and three-mesh-bvh", makers: [meshBvh, withMesh], slack: 1e-4, agentsPerTurn: 20_000 },
];

function threadMilliseconds(): number {
  // Linux brings a thread's time up to date only every few milliseconds, or when asked for that of the process.
  process.cpuUsage();
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** The time of one frame, and the answer of the last. */
function takeTurn(contender: Contender, frames: Frame[], pairs: Uint32Array): { time: number; answer: Uint32Array } {
  let length = 0;
  const start = threadMilliseconds();
  for (const frame of frames) length = contender(frame, pairs);
  return { time: (threadMilliseconds() - start) / frames.length, answer: pairs.slice(0, length) };
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
const whole = (value: number) => value.toLocaleString("en");

function play({ title, makers, slack, agentsPerTurn }: (typeof matches)[number], count: number): string[] {
  const town = new Town(count);
  const contenders = makers.map((make) => make(town));
  const pairs = new Uint32Array(64 * count);
  const times: number[][] = [];
  let compared = 0;
  let differing = 0;
  for (let round = 0; round < warmUpRounds + rounds; ++round) {
    const frames = Array.from({ length: isCheck ? 1 : agentsPerTurn / count }, () => town.step());
    const turns = contenders.map((contender) => takeTurn(contender, frames, pairs));
    const answers = turns.map(({ answer }) => answer);
    differing += countDifferences(town, frames[frames.length - 1], answers, slack);
    compared += answers[0].length / 2;
    if (round >= warmUpRounds) times.push(turns.map(({ time }) => time));
  }
  const [peer, own] = [0, 1].map((side) => median(times.map((round) => round[side])));
  const speeds = isCheck ? [] : [`${peer.toFixed(3)} ms`, `${own.toFixed(3)} ms`, `${(peer / own).toFixed(1)}×`];
  return [title, whole(count), `${whole(differing)} of ${whole(compared)}`, ...speeds];
}

const printRow = (cells: string[]) => console.log(`| ${cells.join(" | ")} |`);
const heads = [
  "Peer",
  "Agents",
  "Pairs that differ, at an edge",
  ...(isCheck ? [] : ["Peer's frame", "Sightlane's frame", "Speed-up"]),
];
console.log(`${cpus()[0].model}, node ${process.version}, the ${backend} module\n`);
printRow(heads);
printRow(heads.map((_, column) => (column === 0 ? "---" : "--:")));
for (const match of matches) for (const count of [200, 5000]) printRow(play(match, count));

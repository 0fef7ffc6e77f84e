import { init, lineOfSight2, moveTowards2, TileOccluder } from "sightlane";

await init();

const walls = new TileOccluder();
walls.set({ width: 3, height: 1 }, [0, 1, 0]);
const guards = [
  { x: 0.5, y: 0.5 },
  { x: 2.5, y: 4.5 },
];
const player = { x: 2.5, y: 0.5 };

const clear = lineOfSight2(guards, player, walls); // A new Uint8Array of 0 and 1.
moveTowards2(guards, player, 0.5, guards); // Sets each guard's x and y.
console.log(clear.join(), JSON.stringify(guards));

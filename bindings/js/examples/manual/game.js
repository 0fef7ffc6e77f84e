import { init, TileOccluder, Tracker2 } from "sightlane";

await init();

const level = [
  "........",
  "........",
  "...#....",
  "...#....",
];
const walls = new TileOccluder();
walls.set({ width: 8, height: 4 }, [...level.join("")].map((tile) => tile === "#"));

const guard = { x: 0.5, y: 3.5 };
const player = { x: 4.5, y: 3.5 };
const tracker = new Tracker2();

for (let seconds = 0; seconds <= 5; seconds += 0.25) {
  player.y = Math.max(3.5 - seconds, 0.5); // The player walks out from behind the wall.
  tracker.update(
    { eye: [guard], forward: { x: 1, y: 0 }, cone: { fovDegrees: 120, range: 10 }, occluders: walls },
    { position: [player] },
    { seconds, observerIds: [1], targetIds: [100] },
    { fillPerSecond: 2 },
  );
  for (const { observer } of tracker.gained()) console.log(`${seconds} s: guard ${observer} notices the player`);
  for (const { observer } of tracker.alerted()) console.log(`${seconds} s: guard ${observer} raises the alarm`);
}

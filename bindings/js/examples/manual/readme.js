import { init, Perception2 } from "sightlane";

await init();

const guards = [{ x: 0, y: 0 }];
const thieves = { x: [-3, 4], y: [0, 1] };
const sight = new Perception2();
sight.update({ eye: guards, forward: { x: 1, y: 0 }, cone: { fovDegrees: 90, range: 10 } }, { position: thieves });
console.log(sight.targetsOf(0).toArray()); // [ 1 ]
sight.dispose();

// Holds the examples' walls to their engines' own rays. It uses Vite's dev server, which bundles the package first.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { createServer } from "vite";
import { open } from "./browser.js";

const server = await createServer({ server: { host: "127.0.0.1", port: 0 }, forceOptimizeDeps: true });
await server.listen();
after(() => server.close());

async function start(example) {
  const page = await open(`${server.resolvedUrls.local[0]}${example}/`);
  await page.locator("canvas").waitFor();
  assert("sightlane" in server.environments.client.depsOptimizer.metadata.optimized);
  return page;
}

async function compare(t, page, rays, count) {
  const cast = async ([rays, count]) => (await import("/check/rays.js"))[rays](count);
  const { pairs, ours, theirs } = await page.evaluate(cast, [rays, count]);
  const clear = theirs.filter(Boolean).length;
  t.diagnostic(`${clear} of ${pairs.length} lines are clear`);
  assert(clear > 500 && pairs.length - clear > 500, "both answers are common");
  const differing = pairs.filter((_, i) => ours[i] !== theirs[i]);
  assert.deepEqual(differing.slice(0, 3), [], `${differing.length} answers differ`);
  return clear;
}

test("sight agrees with Phaser's tiles, with the door shut and open", async (t) => {
  const page = await start("phaser");
  await page.getByText("Nobody sees you.").waitFor();
  const whileShut = await compare(t, page, "phaserRays", 6000);
  await page.keyboard.down("ArrowRight");
  for (let frame = 0; frame < 5; ++frame) await page.clock.fastForward(100);
  await page.keyboard.press("Space");
  assert((await compare(t, page, "phaserRays", 6000)) > whileShut);
});

test("sight agrees with three's Raycaster, as the wagon moves and turns", async (t) => {
  const page = await start("three");
  for (let round = 0; round < 2; ++round) {
    for (let frame = 0; frame < 4; ++frame) await page.clock.fastForward(100);
    await compare(t, page, "threeRays", 3000);
  }
});

// Plays the built examples with the keyboard. Screenshots go beside the built site.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { preview } from "vite";
import { open } from "./browser.js";

const server = await preview({ preview: { host: "127.0.0.1", port: 0 } });
after(() => server.close());

async function start(example) {
  const page = await open(`${server.resolvedUrls.local[0]}${example}/`);
  await page.locator("canvas").waitFor();
  const status = () => page.getByRole("status").textContent();
  /** Holds a key, if one is given, and returns each message that shows meanwhile. A frame is 0.1 s. */
  async function play(frames, key) {
    const messages = new Set();
    if (key) await page.keyboard.down(key);
    for (let i = 0; i < frames; ++i) {
      await page.clock.fastForward(100);
      messages.add(await status());
    }
    if (key) await page.keyboard.up(key);
    return [...messages];
  }
  const screenshot = () => page.screenshot({ path: `${server.config.build.outDir}-${example}.png` });
  return { page, play, screenshot };
}

const unseen = "Nobody sees you.";
const noticed = "A guard has noticed you!";

async function startPhaser() {
  const game = await start("phaser");
  await game.page.getByText(unseen).waitFor();
  return game;
}

test("Phaser: the door hides the player until it opens, and then a guard notices and catches them", async () => {
  const { play, screenshot } = await startPhaser();
  assert.deepEqual(await play(10, "ArrowRight"), [unseen]);
  assert.deepEqual(await play(50), [unseen]);
  assert.deepEqual(await play(2, "Space"), [noticed]);
  assert.deepEqual(await play(3), [noticed]);
  await screenshot();
  assert.deepEqual(await play(20), [noticed, "You are caught. Press R."]);
  assert.equal((await play(2, "r")).at(-1), unseen);
});

test("Phaser: a player who keeps behind the guards wins", async () => {
  const { play } = await startPhaser();
  await play(6, "ArrowRight");
  await play(1, "Space");
  await play(4, "ArrowRight");
  await play(18, "ArrowDown");
  assert.equal((await play(34, "ArrowRight")).at(-1), "You have the gold! Press R.");
});

test("three.js: a wall hides the player, who is noticed on stepping out", async () => {
  const { play, screenshot } = await start("three");
  assert.deepEqual(await play(3), [unseen]);
  assert.deepEqual(await play(10, "ArrowRight"), [unseen, noticed]);
  assert.deepEqual(await play(10), [noticed, "The alarm is raised!"]);
  await screenshot();
});

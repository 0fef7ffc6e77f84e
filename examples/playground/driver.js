// Drives the built page in headless Chromium, as a user would. `./dev play --check` sets SITE and CHROMIUM.
// A test fails if the page logs an error or loads from elsewhere. Screenshots go beside the site's folder.
import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "./serve.js";

/** @typedef {import("./page/level.js").Point} Point */
/** @typedef {NonNullable<Awaited<typeof import("./page/main.js").started>>} Playground */

export const { SITE, CHROMIUM } = process.env;
assert(SITE && CHROMIUM, "run this with ./dev play --check");

export const { server, url } = await serve(SITE);
const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
/** @type {string[]} */
const faults = [];
/** @type {import("playwright-core").Page} */
export let page;
/** @type {import("playwright-core").JSHandle<Playground>} */
export let app;

/** @param {import("playwright-core").BrowserContextOptions} options */
export async function open(options) {
  await page?.close();
  page = await browser.newPage(options);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(`loaded ${request.url()}`));
  await visit(url);
}

/** @param {string} address */
export async function visit(address) {
  await page.goto(address);
  /** @type {(path: string) => Promise<Playground>} */
  const whenStarted = async (path) => (await import(path)).started;
  app = await page.evaluateHandle(whenStarted, "./main.js");
}

/** Waits until the page shows the effect of all input so far. */
export async function settle() {
  const frames = await app.evaluate((running) => running.frames);
  await page.waitForFunction(([running, then]) => running.frames > then + 1, /** @type {const} */ ([app, frames]));
}

export async function report() {
  await settle();
  return app.evaluate((running) => {
    if (!running.report) throw new Error("no frame has run");
    const { level, crowd, sight, litTiles, marks } = running.report;
    return {
      width: level.width, guards: crowd.guards, lit: litTiles?.length ?? 0, isMarked: marks.some(Boolean),
      seen: sight?.seen ?? [], sightings: sight?.sightings ?? 0, outline: sight?.outline ?? [],
    };
  });
}

/** @param {number} agent */
export const where = (agent) => app.evaluate(({ simulation }, i) => simulation.crowd.at(i), agent);
/** @param {Point} at */
export const isFree = (at) => app.evaluate(({ simulation }, point) => simulation.level.isFree(point), at);
export const freeTiles = () => app.evaluate(({ simulation }) => simulation.level.freeTiles);
export const view = () => app.evaluate(({ camera }) => ({ x: camera.centre.x, scale: camera.scale }));

/** @param {string} selector */
export async function boxOf(selector) {
  const box = await page.locator(selector).boundingBox();
  assert(box);
  return box;
}

/** @param {Point} at @returns {Promise<[number, number]>} */
export async function pixel(at) {
  const box = await boxOf("#map");
  const { x, y } = await app.evaluate(({ camera }, point) => camera.toScreen(point), at);
  return [box.x + x, box.y + y];
}

/** @param {Point} from @param {Point} to */
export async function drag(from, to) {
  const [start, end] = [await pixel(from), await pixel(to)];
  await page.mouse.move(...start);
  await page.mouse.down();
  await page.mouse.move(...end);
  await page.mouse.up();
}

/** @param {string} label */
export const control = (label) => page.getByLabel(label, { exact: true });
/** @param {string} name */
export const button = (name) => page.getByRole("button", { name, exact: true });
/** @param {Point} at */
export const click = async (at) => page.mouse.click(...(await pixel(at)));
/** Waits for an element's text to match. @param {string} id @param {RegExp} hasText */
export const shows = (id, hasText) => page.locator(`#${id}`, { hasText }).waitFor();
/** @param {string} name */
export const screenshot = (name) => page.screenshot({ path: `${SITE}-${name}.png`, fullPage: true });
/** @param {string} bytes */
export const load = (bytes) =>
  control("Load a Moving AI map").setInputFiles({ name: "a.map", mimeType: "text/plain", buffer: Buffer.from(bytes) });
/** @param {number} width @param {number} height */
export const plain = (width, height, tile = ".") =>
  `type octile\nheight ${height}\nwidth ${width}\nmap\n${`${tile.repeat(width)}\n`.repeat(height)}`;

/** Still guards on open ground, where guard 0 faces the player from 12 m to the west. */
export async function enterPlain() {
  await app.evaluate(({ simulation }) => (simulation.crowd.selected = 0));
  await control("Guards walk").uncheck();
  await button("Play").click();
  await load(plain(60, 60));
  // The page empties the file's field when it is done.
  await page.waitForFunction(() => /** @type {HTMLInputElement} */ (document.getElementById("file")).value === "");
  const { guards } = await report();
  assert.equal(guards, 180);
  return { player: guards, eye: await where(0) };
}

before(() => open({ viewport: { width: 1280, height: 860 }, permissions: ["clipboard-read", "clipboard-write"] }));
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(async () => {
  await browser.close();
  server.close();
});

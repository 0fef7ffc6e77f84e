// Drives the built page in headless Chromium, as a user would. `./dev play --check` sets SITE, CHROMIUM and
// NATIVE_HASH. Screenshots go beside the site's folder.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "./serve.js";

/** @typedef {import("./page/simulation.js").Point} Point */
/** @typedef {NonNullable<Awaited<typeof import("./page/main.js").started>>} Playground */

const { SITE, CHROMIUM, NATIVE_HASH } = process.env;
assert(SITE && CHROMIUM && NATIVE_HASH, "run this with ./dev play --check");

const { server, url } = await serve(SITE);
const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
/** @type {string[]} */
const faults = [];
/** @type {import("playwright-core").Page} */
let page;
/** @type {import("playwright-core").JSHandle<Playground>} */
let app;

/** @param {import("playwright-core").BrowserContextOptions} options @param {() => void} [prepare] */
async function open(options, prepare) {
  await page?.close();
  page = await browser.newPage(options);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(`loaded ${request.url()}`));
  if (prepare) await page.addInitScript(prepare);
  await page.goto(url);
  /** @type {(path: string) => Promise<Playground>} */
  const whenStarted = async (path) => (await import(path)).started;
  app = await page.evaluateHandle(whenStarted, "./main.js");
}

/** Waits until the page shows the effect of all input so far. */
async function settle() {
  const frames = await app.evaluate((running) => running.frames);
  await page.waitForFunction(([running, then]) => running.frames > then + 1, /** @type {const} */ ([app, frames]));
}

async function report() {
  await settle();
  return app.evaluate(({ simulation }) => {
    const { width, guards, selected, seen, sightings, contact, litTiles } = simulation.report();
    return { width, guards, selected, seen, sightings, contact, litTiles };
  });
}

/** @param {number} agent */
const where = (agent) => app.evaluate(({ simulation }, i) => {
  const { x, y } = simulation.report();
  return { x: x[i], y: y[i] };
}, agent);

/** @param {Point} at @returns {Promise<[number, number]>} */
async function pixel(at) {
  const box = await page.locator("#map").boundingBox();
  assert(box);
  const { x, y } = await app.evaluate(({ camera }, point) => camera.toScreen(point), at);
  return [box.x + x, box.y + y];
}

/** @param {Point} from @param {Point} to */
async function drag(from, to) {
  const [start, end] = [await pixel(from), await pixel(to)];
  await page.mouse.move(...start);
  await page.mouse.down();
  await page.mouse.move(...end);
  await page.mouse.up();
}

/** @param {string} label */
const control = (label) => page.getByLabel(label, { exact: true });
/** Waits for an element's text to match. @param {string} id @param {RegExp} hasText */
const shows = (id, hasText) => page.locator(`#${id}`, { hasText }).waitFor();
/** @param {string} name */
const screenshot = (name) => page.screenshot({ path: `${SITE}-${name}.png`, fullPage: true });
/** @param {string | Buffer} bytes */
const load = (bytes) =>
  control("Load a Moving AI map").setInputFiles({ name: "a.map", mimeType: "text/plain", buffer: Buffer.from(bytes) });
/** @param {number} width @param {number} height */
const plain = (width, height, tile = ".") =>
  `type octile\nheight ${height}\nwidth ${width}\nmap\n${`${tile.repeat(width)}\n`.repeat(height)}`;

/** Still guards on open ground, where guard 0 faces the player from 12 m to the west. */
async function enterPlain() {
  await control("Guards walk").uncheck();
  await control("Play").check();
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

test("20,000 guards walk, and both back ends are timed and agree", async () => {
  await shows("totals", /^20,000 guards/);
  const start = await where(1);
  await page.waitForFunction(([running, x]) => running.simulation.report().x[1] !== x,
    /** @type {const} */ ([app, start.x]));
  for (const id of ["scalar-time", "simd-time"]) await shows(id, /^[1-9]\d*\.\d ms$/);
  await shows("memory", /is alert/);
  await shows("hashes", /agree: [0-9a-f]{16}$/);
  await screenshot("desktop");
});

test("a fixed scene gives the native build's hash on each back end", async () => {
  for (const [button, backend] of [["#scalar", "scalar"], ["#simd", "wasm"]]) {
    await page.check(button);
    assert.equal(await app.evaluate(({ simulation }) => simulation.report().backend), backend);
    assert.equal(await app.evaluate(({ simulation }) => simulation.fixedSceneHash()), NATIVE_HASH);
  }
});

test("a drawn wall hides a guard, the reason reads 'blocked', and erasing shows it again", async () => {
  const { player, eye } = await enterPlain();
  const { seen } = await report();
  const places = await Promise.all(seen.map(where));
  const guard = seen.find((agent, i) => agent !== player && places[i].x > eye.x + 8);
  assert(guard !== undefined);
  const wall = /** @type {const} */ ([{ x: eye.x + 4, y: eye.y - 9 }, { x: eye.x + 4, y: eye.y + 9 }]);

  await control("Wall").check();
  await drag(...wall);
  assert(!(await report()).seen.includes(guard));
  await page.mouse.move(...(await pixel(await where(guard))));
  await shows("reason", new RegExp(`guard ${guard} · blocked`));
  await shows("memory", /last saw the player/);
  await screenshot("wall");

  await control("Erase").check();
  await drag(...wall);
  assert((await report()).seen.includes(guard));
});

test("a door that is placed and opened by keyboard hides the player and shows it", async () => {
  const { player } = await enterPlain();
  await control("Door").check();
  for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await page.press("#map", key);
  assert(!(await report()).seen.includes(player));
  await page.press("#map", "Enter");
  assert((await report()).seen.includes(player));
});

test("the sliders change what is seen, and the C++ that is copied", async () => {
  await enterPlain();
  let { sightings } = await report();
  for (const [label, value, sign] of /** @type {const} */ ([
    ["Field of view", "60", -1], ["Range", "30", 1], ["Near radius", "8", 1], ["Guards", "100", -1],
  ])) {
    await control(label).fill(value);
    const now = (await report()).sightings;
    assert.equal(Math.sign(now - sightings), sign, label);
    sightings = now;
  }

  // The game's clock never outruns the real one, so a slow machine cannot fail this.
  await control("Notice speed").fill("0.1");
  const start = performance.now();
  await enterPlain();
  await shows("meter-value", /^([5-9]|\d\d+)%/);
  assert(performance.now() - start > 350);
  await control("Notice speed").fill("5");
  await shows("memory", /is alert/);

  await page.getByRole("button", { name: "Copy C++" }).click();
  await shows("copied", /Copied/);
  assert.match(await page.evaluate(() => navigator.clipboard.readText()),
    /from_fov_degrees\(60\.0F, 30\.0F\)\s+\.with_near_radius\(8\.0F\);[^]*\.fill_per_second = 5\.0F/);
});

test("the player moves by keys and by mouse, a click selects, and the view pans and zooms", async () => {
  const { player } = await enterPlain();
  const start = await where(player);
  await page.keyboard.down("s");
  await settle();
  await page.keyboard.up("s");
  assert((await where(player)).y > start.y);
  await drag(await where(player), { x: start.x + 5, y: start.y });
  assert(Math.abs((await where(player)).x - start.x - 5) < 0.2);

  const guard = (await report()).seen.find((agent) => agent !== player);
  assert(guard !== undefined);
  await page.mouse.click(...(await pixel(await where(guard))));
  await shows("selected", new RegExp(`^Guard ${guard} `));

  const view = () => app.evaluate(({ camera }) => ({ x: camera.centre.x, scale: camera.scale }));
  const first = await view();
  await drag({ x: start.x - 5, y: start.y }, { x: start.x - 10, y: start.y });
  assert(Math.abs((await view()).x - first.x - 5) < 0.2);
  await page.mouse.wheel(0, -200);
  await settle();
  assert((await view()).scale > first.scale);
});

test("a bad or huge map gets its cause as text, and the old map stays", async () => {
  await enterPlain();
  for (const [bytes, cause] of /** @type {const} */ ([
    ["<b>bold</b>", /line 1: .* this is '<b>bold<\/b>'/],
    [plain(4, 4).slice(0, -5), /ends after 3 of its 4 rows/],
    [plain(4, 4, "@"), /no open tile/],
    [plain(3000, 2), /3000 by 2 tiles.* at most 2048/],
    [Buffer.alloc(17 * 2 ** 20), /larger than 16 MB/],
  ])) {
    await load(bytes);
    await shows("file-message", cause);
    assert.equal((await report()).width, 62);
  }
});

test("too heavy a frame gets a message, until the sliders come back", async () => {
  await enterPlain();
  await control("Guards").fill("10000");
  await page.locator("#overload").waitFor();
  await control("Guards").fill("100");
  await page.locator("#overload").waitFor({ state: "hidden" });
  await shows("hashes", /agree/);
});

test("fog of war lights only what the player sees", async () => {
  await enterPlain();
  await control("Fog of war").check();
  const onPlain = (await report()).litTiles.length;
  await page.getByRole("button", { name: "Reset the town" }).click();
  const town = (await report()).litTiles.length;
  assert(town > 0 && town < onPlain);
  await screenshot("fog");
});

test("the page fits a phone, and answers to taps", async () => {
  await open({ viewport: { width: 375, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });
  const { guards } = await report();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  await control("Ask why").tap();
  await page.touchscreen.tap(...(await pixel(await where(guards))));
  await shows("reason", /Guard 0 → .* · seen/);
  await screenshot("phone");
});

test("a browser without SIMD gets a plain message", async () => {
  await open({}, () => {
    WebAssembly.validate = () => false;
  });
  await shows("problem", /no WebAssembly SIMD/);
});

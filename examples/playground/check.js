// The playground's tests. They share one page, and run in order.
import assert from "node:assert/strict";
import { rm, writeFile } from "node:fs/promises";
import { test } from "node:test";
import {
  app, boxOf, button, click, control, drag, enterPlain, freeTiles, isFree, load, open, page, pixel, plain, report,
  screenshot, settle, shows, SITE, url, view, visit, where,
} from "./driver.js";
import { Tile } from "./page/level.js";

test("20,000 guards walk, and both back ends are timed and agree", async () => {
  await shows("totals", /^20,000 guards/);
  const start = await where(1);
  await page.waitForFunction(([running, x]) => running.simulation.crowd.at(1).x !== x,
    /** @type {const} */ ([app, start.x]));
  for (const id of ["scalar-time", "simd-time"]) await shows(id, /^[1-9]\d*\.\d ms$/);
  await shows("memory", /is alert/);
  await shows("hashes", /agree: [0-9a-f]{8}$/);
  await screenshot("desktop");
});

test("with smoke and a new wall, the hashes agree whichever back end leads", async () => {
  await control("Guards").fill("2000");
  const eye = await where(0);
  await button("Smoke").click();
  await click({ x: eye.x + 4, y: eye.y + 2.5 });
  await button("Wall").click();
  await click({ x: eye.x + 2, y: eye.y - 1 });
  const hashes = [];
  for (const backend of ["scalar", "simd"]) {
    await page.check(`#${backend}`);
    assert.equal(await app.evaluate(({ simulation }) => simulation.backend), backend);
    await shows("hashes", /agree/);
    hashes.push(await page.textContent("#hashes"));
  }
  assert.notEqual(hashes[0], hashes[1]);
  // Each copy of the package has loaded its own module.
  const loaded = (/** @type {string[]} */ names) => Promise.all(names.map(async (name) => (await import(name)).init()));
  assert.deepEqual(await page.evaluate(loaded, ["sightlane", "sightlane-scalar"]), ["simd", "scalar"]);
});

test("a drawn wall hides a guard and cuts the cone, the reason names it, and erasing undoes that", async () => {
  const { player, eye } = await enterPlain();
  const { seen } = await report();
  const places = await Promise.all(seen.map(where));
  const guard = seen.find((agent, i) => agent !== player && places[i].x > eye.x + 8);
  assert(guard !== undefined);
  const wall = /** @type {const} */ ([{ x: eye.x + 4, y: eye.y - 9 }, { x: eye.x + 4, y: eye.y + 9 }]);

  await button("Wall").click();
  await drag(...wall);
  assert(!(await report()).seen.includes(guard));
  assert((await report()).outline.every(({ x }) => x < eye.x + 4));
  await page.mouse.move(...(await pixel(await where(guard))));
  await shows("reason", new RegExp(`does not see guard ${guard}: a wall`));
  await shows("memory", /last saw the player/);
  await screenshot("wall");

  await button("Erase").click();
  await drag(...wall);
  assert((await report()).seen.includes(guard));
});

test("smoke hides the player and cuts the cone, until it is cleared", async () => {
  const { player, eye } = await enterPlain();
  const reachAhead = async () =>
    Math.max(...(await report()).outline.filter(({ y }) => Math.abs(y - eye.y) < 2).map(({ x }) => x - eye.x));
  await button("Smoke").click();
  await click({ x: eye.x + 6, y: eye.y });
  assert(Math.abs((await reachAhead()) - 7) < 1);
  await page.mouse.move(...(await pixel(await where(player))));
  await shows("reason", /does not see the player: the smoke/);
  await click({ x: eye.x + 6, y: eye.y });
  assert((await reachAhead()) > 19);
  assert((await report()).seen.includes(player));
});

test("straight after the choice of a tool, keys place a door that hides the player, and open it", async () => {
  const { player } = await enterPlain();
  await button("Door").click();
  for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  assert(!(await report()).seen.includes(player));
  await page.keyboard.press("Enter");
  assert((await report()).seen.includes(player));
});

test("Space works a checkbox and a button", async () => {
  await enterPlain();
  await control("Guards walk").press("Space");
  assert(await control("Guards walk").isChecked());
  const { scale } = await view();
  await button("Zoom in").press("Space");
  assert((await view()).scale > scale);
});

test("a click next to the player opens a door, or selects a guard", async () => {
  const { player } = await enterPlain();
  const { x, y } = await where(player), door = { x: x + 0.8, y }, guard = { x: x - 0.7, y };
  await app.evaluate(({ simulation }, at) => simulation.crowd.place(7, at), guard);
  await button("Door").click();
  await click(door);
  assert(!(await isFree(door)));
  await button("Play").click();
  await click(door);
  assert(await isFree(door));
  await click(guard);
  await shows("selected", /^Guard 7 /);
});

test("nobody ends up inside a wall or a door", async () => {
  const { player } = await enterPlain();
  const buried = () => app.evaluate(({ simulation: { crowd, level } }) =>
    Array.from({ length: crowd.guards + 1 }, (_, agent) => crowd.at(agent)).filter((at) => !level.isFree(at)));
  for (const tool of ["Wall", "Door"])
    for (const agent of [player, 0]) {
      const at = await where(agent);
      await button(tool).click();
      await click(at);
      assert(!(await isFree(at)));
      assert.deepEqual(await buried(), []);
    }
  await button("Wall").click();
  await drag({ x: 15, y: 15 }, { x: 45, y: 45 });
  await control("Guards").fill("1000");
  assert.deepEqual(await buried(), []);
});

test("a walk that a wall has stopped does not go on when the wall is erased", async () => {
  const { player } = await enterPlain();
  const { x, y } = await where(player), wall = { x: x + 1, y };
  await button("Wall").click();
  await click(wall);
  await button("Play").click();
  await click({ x: x + 8, y });
  // It is 0.5 m from the wall, so it has stopped when two looks agree.
  let stopped = x;
  for (let last = NaN; last !== stopped; stopped = (await where(player)).x) {
    last = stopped;
    await settle();
  }
  await button("Erase").click();
  await click(wall);
  await settle();
  assert(await isFree(wall));
  assert.equal((await where(player)).x, stopped);
});

test("the sliders change what is seen, and the code that is copied", async () => {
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

  for (const [language, code] of Object.entries({
    "C++": /from_fov_degrees\(\s+60\.0F, 30\.0F\)\.with_near_radius\(8\.0F\);[^]*\.fill_per_second = 5\.0F/,
    "C#": /FromFovDegrees\(60\.0f, 30\.0f\)\s+\.WithNearRadius\(8\.0f\);[^]*FillPerSecond = 5\.0f/,
    GDScript: /fov_degrees = 60[^]*sight_range = 30 [^]*near_radius = 8 [^]*fill_per_second = 5/,
    JavaScript: /fovDegrees: 60,\s+range: 30, nearRadius: 8,[^]*fillPerSecond: 5 /,
  })) {
    await control("Language").selectOption(language);
    await settle();
    await button("Copy the code").click();
    await shows("copied", /Copied/);
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), code);
  }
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
  await click(await where(guard));
  await shows("selected", new RegExp(`^Guard ${guard} `));

  const first = await view();
  await drag({ x: start.x - 5, y: start.y }, { x: start.x - 10, y: start.y });
  assert(Math.abs((await view()).x - first.x - 5) < 0.2);
  await page.mouse.wheel(0, -200);
  await settle();
  assert((await view()).scale > first.scale);
});

test("tiles may be in lower case, and guards see across water but keep off it", async () => {
  await enterPlain();
  // Two banks of 20 open tiles, with water between them.
  await load(`type octile\nheight 4\nwidth 14\nmap\n${"w.gsEewW.GS..t\n".repeat(4)}`);
  await page.waitForFunction((running) => running.simulation.level.width === 16, app);
  assert.equal(await freeTiles(), 40);
  assert.equal(await app.evaluate(({ simulation }) => simulation.level.tileAt({ x: 1, y: 1 })), Tile.water);
  await control("Guards").fill("100");
  await control("Field of view").fill("360");
  await control("Range").fill("20");
  // Each guard sees the other 99 and the player.
  assert.equal((await report()).sightings, 100 * 100);
  const wet = await app.evaluate(({ simulation }) => {
    const { crowd } = simulation, places = [];
    for (let frame = 0; frame < 50; frame++) {
      simulation.step({ fov: 90, range: 1, near: 0, fill: 1, walking: true }, 0.1);
      for (let agent = 0; agent <= crowd.guards; agent++) places.push(crowd.at(agent).x);
    }
    return places.filter((x) => x < 2 || (x >= 7 && x < 9));
  });
  assert.deepEqual(wet, []);
  await screenshot("water");
  await control("Field of view").fill("120");
});

test("a bad or huge map gets its cause as text, and the old map stays", async () => {
  await enterPlain();
  for (const [bytes, cause] of /** @type {const} */ ([
    ["<b>bold</b>", /line 1: .* this is '<b>bold<\/b>'/],
    [plain(4, 4).slice(0, -5), /ends after 3 of its 4 rows/],
    [plain(4, 4, "@"), /no open tile/],
    [plain(4, 4, "W"), /no open tile/],
    [plain(4, 4, "0").replace("octile", "octile-corner"), /line 1: the map's type is 'octile-corner'/],
    ["PK\x03\x04\x14\0", /this is a zip archive/],
    [plain(3000, 2), /3000 by 2 tiles.* at most 2048/],
  ])) {
    await load(bytes);
    await shows("file-message", cause);
    assert.equal((await report()).width, 62);
  }
  // A file on disk reaches the browser far sooner than a buffer of this size.
  const huge = `${SITE}-huge.map`;
  await writeFile(huge, Buffer.alloc(17 * 2 ** 20));
  await control("Load a Moving AI map").setInputFiles(huge);
  await shows("file-message", /larger than 16 MB/);
  assert.equal((await report()).width, 62);
  await rm(huge);
});

test("too heavy a frame gets a message, and shows nothing from an earlier one", async () => {
  await enterPlain();
  await control("Range").fill("40");
  await control("Guards").fill("100");
  await shows("hashes", /agree/);
  assert((await report()).isMarked);
  await control("Guards").fill("50000");
  await page.locator("#overload").waitFor();
  assert.doesNotMatch(await page.innerText("body"), /\d ms|hashes|as fast|sightings|It sees|Awareness/);
  assert(!(await report()).isMarked);
  await control("Guards").fill("100");
  await page.locator("#overload").waitFor({ state: "hidden" });
  await shows("hashes", /agree/);
});

test("an answer that a click asked for stays while the pointer leaves", async () => {
  await enterPlain();
  const [first, second] = (await report()).seen.filter((agent) => agent < 180);
  await button("Ask why").click();
  await click(await where(first));
  await page.mouse.move(...(await pixel(await where(second))));
  await control("Range").fill("1");
  await shows("reason", new RegExp(`does not see guard ${first}: too far away`));
});

test("the map has room and nothing overlaps, at any width", async () => {
  for (const width of [320, 761, 768, 960, 1280]) {
    await page.setViewportSize({ width, height: 860 });
    const map = await boxOf("#map");
    assert(map.width >= Math.min(width, 420) && map.height >= 300, `the map at ${width}`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    assert(await page.$eval("aside", (aside) => aside.scrollWidth <= aside.clientWidth), `the panel at ${width}`);
    const parts = ["#tools", "#hint", "#map", "#reason", "#legend", "aside"];
    const boxes = await Promise.all(parts.map(boxOf));
    boxes.forEach((a, i) => boxes.slice(0, i).forEach((b, j) => {
      const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
      const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
      assert(across < 1 || down < 1, `${parts[i]} overlaps ${parts[j]} at ${width}`);
    }));
  }
});

test("fog of war lights only what the player sees, and a reset can be undone", async () => {
  await enterPlain();
  await control("Fog of war").check();
  const onPlain = (await report()).lit;
  await button("Reset the town").click();
  const town = (await report()).lit;
  assert(town > 0 && town < onPlain);
  await screenshot("fog");
  await button("Undo the reset").click();
  assert.equal((await report()).lit, onPlain);
});

test("the selection outlasts the Guards slider, and with the tuning a reload", async () => {
  await visit(`${url}?guard=15000&fov=junk&near=999`);
  await control("Guards").fill("100");
  await control("Range").fill("7");
  await settle();
  await shows("selected", /^Guard 15000 /);
  await visit(page.url());
  await shows("selected", /^Guard 15000 /);
  await shows("code", /120\.0F, 7\.0F\)[^]*\(10\.0F\)/);
});

test("a phone answers to taps, and two fingers pan even if they land apart in time", async () => {
  await open({ viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });
  await control("Guards").fill("100");
  await button("Ask why").tap();
  await page.touchscreen.tap(...(await pixel(await where(100))));
  await shows("reason", /Guard 0 sees the player/);
  await screenshot("phone");

  const player = await where(100), door = { x: player.x, y: player.y - 5 };
  await button("Door").tap();
  await page.touchscreen.tap(...(await pixel(door)));
  assert(!(await isFree(door)));
  await page.touchscreen.tap(...(await pixel({ x: door.x + 2.5, y: door.y })));
  assert(await isFree(door), "a finger's width hits a door");

  const session = await page.context().newCDPSession(page), [x, y] = await pixel(player);
  /** @param {"touchStart" | "touchMove" | "touchEnd"} type @param {number[]} offsets */
  async function touch(type, ...offsets) {
    const touchPoints = offsets.map((offset, id) => ({ x: x + offset, y, id }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await settle();
  }
  for (const tool of ["Wall", "Erase"]) {
    await button(tool).tap();
    await button("Find player").tap();
    const tiles = await freeTiles(), start = await view();
    for (const isAlone of [false, true]) {
      await touch("touchStart", -60);
      await touch("touchMove", -20);
      if (!isAlone) {
        await touch("touchStart", -20, 40);
        await touch("touchMove", -19, 100);
        await touch("touchMove", 40, 100);
      }
      await touch("touchEnd");
      assert.equal((await freeTiles()) !== tiles, isAlone);
      assert(isAlone || (await view()).x < start.x - 3);
      await button("Find player").tap();
    }
  }
});

test("a browser that refuses the SIMD module runs on the scalar one, and says so", async () => {
  await page.route("**/sightlane.wasm", (route) => route.fulfill({ body: Buffer.from([0, 1, 2, 3]) }));
  await visit(url);
  await page.locator("#no-simd").waitFor();
  await shows("totals", /sightings a frame/);
  assert(await page.isDisabled("#simd"));
});

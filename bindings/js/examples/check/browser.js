// One headless Chromium for all the tests, in which time passes only when a test says so.
import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { chromium } from "playwright-core";

assert(process.env.CHROMIUM, "run this with ./dev js --check");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--use-angle=swiftshader", "--disable-gpu-compositing", "--disable-accelerated-2d-canvas", "--disable-quic"],
});
const faults = [];

export async function open(url) {
  const page = await browser.newPage({ viewport: { width: 840, height: 620 } });
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    const { origin } = new URL(request.url());
    if (origin !== new URL(url).origin) faults.push(`loaded ${request.url()}`);
  });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto(url);
  return page;
}

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(faults.splice(0), []);
});
after(() => browser.close());

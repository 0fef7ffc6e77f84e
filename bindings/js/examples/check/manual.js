// Runs the programs that the manual quotes: in node, and the first in its page with no bundler.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { test } from "node:test";
import { open } from "./browser.js";

const read = (name) => readFile(`manual/${name}`, "utf8");

for (const name of (await readdir("manual")).filter((name) => name.endsWith(".js")))
  test(`the manual's ${name} prints what it should`, async () => {
    const printed = execFileSync(process.execPath, [`manual/${name}`], { encoding: "utf8" });
    assert.equal(printed, await read(name.replace(".js", ".out")));
  });

test("game.js does so in a plain page too", async (t) => {
  const [html, program, output] = await Promise.all(["index.html", "game.js", "game.out"].map(read));
  const own = { "/": html, "/game.js": program };
  const types = { ".js": "text/javascript", ".wasm": "application/wasm" };
  const server = createServer(async ({ url }, response) => {
    const path = new URL(url, "file:///").pathname;
    const body = path.startsWith("/node_modules/sightlane/") ? await readFile(`.${path}`) : own[path];
    response.writeHead(200, { "Content-Type": types[extname(path)] ?? "text/html" }).end(body);
  });
  t.after(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");

  const page = await open(`http://127.0.0.1:${server.address().port}/`);
  // This import waits for the page's own to end.
  await page.evaluate(async () => void (await import("/game.js")));
  assert.equal((await page.consoleMessages()).map((message) => `${message.text()}\n`).join(""), output);
});

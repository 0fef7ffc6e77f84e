// Runs the manual's first program as it is written: in node, and in its page with no bundler.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { test } from "node:test";
import { open } from "./browser.js";

const manual = await readFile("../../../docs/javascript.md", "utf8");
const first = (language) => manual.split("```" + language + "\n")[1].split("```")[0];
const [program, output, html] = ["js", "text", "html"].map(first);

test("the manual's first program prints what the manual says", () => {
  assert.equal(execFileSync(process.execPath, ["--input-type=module"], { input: program, encoding: "utf8" }), output);
});

test("it does so in a plain page too", async (t) => {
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

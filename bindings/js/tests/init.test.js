import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import * as sl from "sightlane";

// Without SSE 4.1, V8 has no SIMD for WebAssembly.
test("a runtime without SIMD gets the scalar module", { skip: process.arch !== "x64" }, () => {
  const program = `import { add, init } from "sightlane"; console.log(await init(), add(1, 2).join());`;
  const printed = execFileSync(process.execPath, ["--no-enable-sse4-1", "--input-type=module", "-e", program]);
  assert.equal(String(printed), "scalar 3\n");
});

test("a file's URL may be a string", () => {
  const wasm = JSON.stringify(import.meta.resolve("sightlane/sightlane-scalar.wasm"));
  const program = `import { init } from "sightlane"; console.log(await init({ wasm: ${wasm} }));`;
  assert.equal(String(execFileSync(process.execPath, ["--input-type=module", "-e", program])), "scalar\n");
});

test("a call before init says so, and a failed init names its cause and may be tried again", async (t) => {
  const scalar = readFileSync(new URL(import.meta.resolve("sightlane/sightlane-scalar.wasm")));
  const server = createServer(({ url }, response) => {
    response.statusCode = url === "/missing" ? 404 : 200;
    response.end(url === "/module" ? scalar : "<!doctype html>");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const from = (path) => sl.init({ wasm: `http://127.0.0.1:${server.address().port}/${path}` });

  await assert.rejects(from("missing"), /missing is not served as a WebAssembly module \(HTTP 404\)/);
  await assert.rejects(from("page"), /page is not served as a WebAssembly module \(HTTP 200\)/);
  for (const early of [() => new sl.Tracker2(), () => sl.add(1, 2)]) assert.throws(early, /await init\(\) first/);
  assert.equal(await from("module"), "scalar");
  assert.equal(await sl.init(), "scalar");
  assert.deepEqual([...sl.add(1, 2)], [3]);
});

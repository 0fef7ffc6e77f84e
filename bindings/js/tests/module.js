// A look at the module behind the package.
import { mock } from "node:test";
import { init } from "sightlane";

/** Loads the package. `calls` counts the calls of each function that its module exports. */
export async function initWatched(options) {
  const calls = {};
  const instantiate = WebAssembly.instantiate;
  let memory;
  mock.method(WebAssembly, "instantiate", async (...parameters) => {
    const exports = { ...(await instantiate(...parameters)).exports };
    memory = exports.memory;
    for (const [name, run] of Object.entries(exports).filter(([name]) => name.startsWith("sl_"))) {
      calls[name] = 0;
      exports[name] = (...values) => (++calls[name], run(...values));
    }
    return { exports };
  });
  return { backend: await init(options), calls, memoryBytes: () => memory.buffer.byteLength };
}

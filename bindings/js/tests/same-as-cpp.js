import assert from "node:assert/strict";
import { test } from "node:test";
import * as sl from "sightlane";
import { answers } from "./answers.js";
import { compareFrames } from "./frame.js";
import { compareKernels } from "./kernels.js";
import { initWatched } from "./module.js";
import { compareSight } from "./sight.js";
import { checkAllSaid } from "./transcript.js";
import { compareShapes, compareWalls } from "./walls.js";

/** A process holds one module, so each has a test file. */
export async function testAgainstCpp(wanted) {
  const { backend, calls } = await initWatched({ scalar: wanted === "scalar" });

  test(`${wanted}: the module is the one asked for, of C++'s version`, () => {
    assert.equal(backend, wanted);
    const [, library] = answers("call").find(([call]) => call === "Library");
    assert.ok(library.includes(` ${sl.version()} `));
  });

  test(`${wanted}: every kernel gives C++'s bits`, compareKernels);

  test(`${wanted}: every method gives C++'s bits`, () => {
    compareWalls();
    compareShapes();
    compareSight();
    checkAllSaid();
  });

  test(`${wanted}: no call of the table is left out of those`, () => {
    for (const Class of Object.values(sl)) if (Class.prototype instanceof sl.Owner) new Class().dispose();
    const uncalled = Object.keys(calls).filter((name) => calls[name] === 0);
    assert.deepEqual(uncalled, []);
  });

  test(`${wanted}: a crowd's frames have C++'s hashes`, compareFrames);
}

import { say } from "./panel.js";

/** The median times of the last few frames that ran on both back ends, and whether their hashes agreed. */
export class Scoreboard {
  /** @type {import("./simulation.js").Race[]} */
  #races = [];
  #differed = false;

  /** A frame on both back ends makes the picture stutter, so they are few once the times have settled. */
  get millisecondsBetweenRaces() { return this.#races.length < 5 ? 500 : 3000; }

  /** Drops what other settings, or a frame that did not run, have made stale. Hashes that differed stay. */
  reset() {
    this.#races = [];
    for (const id of ["scalar-time", "simd-time", "speed-up"]) say(id, "");
    if (!this.#differed) say("hashes", "");
  }

  /** @param {import("./simulation.js").Race} race */
  add(race) {
    this.#races = [...this.#races.slice(-4), race];
    /** @param {import("sightlane").Backend} backend */
    const median = (backend) =>
      this.#races.map((each) => each[backend].ms).sort((a, b) => a - b)[(this.#races.length - 1) >> 1];
    const scalar = median("scalar"), simd = median("simd");
    say("scalar-time", `${scalar.toFixed(1)} ms`);
    say("simd-time", `${simd.toFixed(1)} ms`);
    // A browser's clock ticks as seldom as once a millisecond.
    say("speed-up", simd < 1 ? "Too quick to compare; add guards." : `SIMD is ${(scalar / simd).toFixed(1)}× as fast.`);

    if (this.#differed) return;
    this.#differed = race.scalar.hash !== race.simd.hash;
    say("hashes", this.#differed
      ? `✕ The hashes differ: ${race.scalar.hash} and ${race.simd.hash}`
      : `✓ The hashes agree: ${race.simd.hash}`);
  }
}

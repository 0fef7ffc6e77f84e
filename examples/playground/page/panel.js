// The sliders and the words beside the map. Everything is shown as text, never as markup.

/** @typedef {import("./simulation.js").Report} Report */
/** @typedef {import("./simulation.js").Tuning} Tuning */

/** @type {Record<string, string>} */
const hints = {
  play: "Click a guard to select it, a door to open it, or the ground to walk there. Drag to pan. " +
    "Keys: WASD walks, and Enter selects the nearest guard.",
  ask: "Tap anyone to learn why the selected guard does or does not see them. Keys: arrows, then Enter.",
  wall: "Drag to draw walls. Pan with two fingers or the right button. Keys: arrows, then Enter.",
  erase: "Drag to erase walls and doors. Pan with two fingers or the right button. Keys: arrows, then Enter.",
  door: "Click a door to open or shut it, or any other tile to add one. Keys: arrows, then Enter.",
};

/** @template {HTMLElement} T @param {string} id @param {new () => T} type @returns {T} */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} '${id}'`);
  return found;
}

/** @param {string} id */
export const input = (id) => element(id, HTMLInputElement);

/** Leaves text that has not changed alone, so that it stays selected. @param {string} id @param {string} text */
export function say(id, text) {
  const place = element(id, HTMLElement);
  if (place.textContent !== text) place.textContent = text;
}

/** @param {number} value */
const counted = (value) => value.toLocaleString("en");
/** @param {Report} report @param {number} agent */
const nameOf = (report, agent) => (agent === report.guards ? "the player" : `guard ${agent}`);

/** @returns {Tuning} */
export function readTuning() {
  const [fov, range, near, fill] = ["fov", "range", "near", "fill"].map((id) => input(id).valueAsNumber);
  return { fov, range, near, fill, walking: input("walking").checked };
}

/** @param {Tuning} tuning */
export function showTuning({ fov, range, near, fill }) {
  /** @param {number} value */
  const float = (value) => `${value.toFixed(1)}F`;
  say("fov-value", `${fov}°`);
  say("range-value", `${range} m`);
  say("near-value", `${near} m`);
  say("fill-value", `${fill} / s`);
  say("code", `const auto cone =
    sl::Cone::from_fov_degrees(${float(fov)}, ${float(range)})
        .with_near_radius(${float(near)});
const sl::TrackingOptions options{
    .fill_per_second = ${float(fill)}};`);
}

/** @param {string} tool */
export const showHint = (tool) => say("hint", hints[tool]);

/** @param {Report} report */
export function showReport(report) {
  const { contact, seen } = report;
  say("totals", `${counted(report.guards)} guards look at each other: ${counted(report.sightings)} sightings a frame`);
  say("guards-value", counted(report.guards));
  element("overload", HTMLElement).hidden = report.fits;

  say("selected", `Guard ${report.selected} is selected, and stands still`);
  const others = seen.filter((agent) => agent !== report.guards).length;
  say("sees", others === 0 ? "It sees no other guard." : `It sees ${counted(others)} of the guards, ringed in blue.`);
  element("meter", HTMLProgressElement).value = contact?.meter ?? 0;
  say("meter-value", `${Math.round(100 * (contact?.meter ?? 0))}%`);
  let memory = "It knows nothing of the player.";
  if (contact?.seen) memory = contact.alert ? "It sees the player, and is alert." : "It is noticing the player.";
  else if (contact) memory = `It last saw the player ${contact.secondsAgo.toFixed(1)} s ago, at the ✕.`;
  say("memory", memory);
}

/** @param {Report} report @param {number | null} asked @param {(agent: number) => string} explain */
export function showReason(report, asked, explain) {
  say("reason", asked === null
    ? `Point at anyone to learn whether guard ${report.selected} sees them, and why.`
    : `Guard ${report.selected} → ${nameOf(report, asked)} · ${explain(asked)}`);
}

/** The median times of the last few frames that ran on both back ends, and whether their hashes agreed. */
export class Scoreboard {
  /** @type {import("./simulation.js").Race[]} */
  #races = [];
  #differed = false;

  /** A frame on both back ends makes the picture stutter, so they are few once the times have settled. */
  get millisecondsBetweenRaces() { return this.#races.length < 5 ? 500 : 3000; }

  /** Drops the times, which other settings have made stale. */
  reset() { this.#races = []; }

  /** @param {import("./simulation.js").Race} race */
  add(race) {
    this.#races = [...this.#races.slice(-4), race];
    /** @param {"scalar" | "wasm"} backend */
    const median = (backend) =>
      this.#races.map((each) => each[backend].ms).sort((a, b) => a - b)[(this.#races.length - 1) >> 1];
    const scalar = median("scalar"), simd = median("wasm");
    say("scalar-time", `${scalar.toFixed(1)} ms`);
    say("simd-time", `${simd.toFixed(1)} ms`);
    // A browser's clock ticks as seldom as once a millisecond.
    say("speed-up", simd < 1 ? "Too quick to compare; add guards." : `SIMD is ${(scalar / simd).toFixed(1)}× as fast.`);

    if (this.#differed) return;
    this.#differed = race.scalar.hash !== race.wasm.hash;
    say("hashes", this.#differed
      ? `✕ The hashes differ: ${race.scalar.hash} and ${race.wasm.hash}`
      : `✓ The hashes agree: ${race.wasm.hash}`);
  }
}

// The sliders and the words beside the map. Everything is shown as text, never as markup.
import { drainPerSecond } from "./senses.js";
import { snippets } from "./snippets.js";

/** @typedef {import("./simulation.js").Report} Report */
/** @typedef {import("./senses.js").Tuning} Tuning */

export const tuningSliders = ["fov", "range", "near", "fill"];

/** @type {Record<string, string>} */
const hints = {
  play: "Click a guard to select it, a door to open it, or the ground to walk. Keys: WASD walks, Enter selects.",
  ask: "Click anyone to learn why the selected guard does or does not see them. Keys: arrows, then Enter.",
  wall: "Drag to draw walls. Pan with two fingers or the right button. Keys: arrows, then Enter.",
  erase: "Drag to erase walls, doors and smoke. Pan with two fingers or the right button. Keys: arrows, then Enter.",
  door: "Click a door to open or shut it, or any other tile to add one. Keys: arrows, then Enter.",
  smoke: "Click to add or clear smoke. Its edge slows the meter, and its middle hides. Keys: arrows, then Enter.",
};

/** @type {Partial<Record<import("sightlane").SightReason, string>>} */
const reasons = {
  itself: "it does not look at itself",
  outOfRange: "too far away",
  outsideAngle: "outside its field of view",
  blocked: "a wall or a shut door is in the way",
  smoke: "the smoke is too thick",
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

/** @returns {Tuning} */
export function readTuning() {
  const [fov, range, near, fill] = tuningSliders.map((id) => input(id).valueAsNumber);
  return { fov, range, near, fill, walking: input("walking").checked };
}

/** @param {string} tool */
export const showHint = (tool) => say("hint", hints[tool]);

/** @param {Report} report */
export function showReport(report) {
  const { crowd, sight } = report, guards = counted(crowd.guards);
  say("totals", `${guards} guards${sight ? ` look at each other: ${counted(sight.sightings)} sightings a frame` : ""}`);
  say("guards-value", guards);
  element("overload", HTMLElement).hidden = sight !== null;
  showTuning(report.tuning);
  showSelected(report);
  say("reason", reasonIn(report));
}

/** @param {Tuning} tuning */
function showTuning(tuning) {
  say("fov-value", `${tuning.fov}°`);
  say("range-value", `${tuning.range} m`);
  say("near-value", `${tuning.near} m`);
  say("fill-value", `${tuning.fill} / s`);
  say("code", snippets[element("language", HTMLSelectElement).value](tuning));
}

/** @param {Report} report */
function showSelected({ crowd, sight, tuning, clock }) {
  say("selected", `Guard ${crowd.selectedId} is selected, and stands still`);
  element("knowledge", HTMLElement).style.visibility = sight ? "" : "hidden";
  if (!sight) return say("sees", "This frame's sight did not run.");
  const { contact } = sight, others = sight.seen.filter((agent) => agent !== crowd.guards).length;
  say("sees", others === 0 ? "It sees no other guard." : `It sees ${counted(others)} of the guards, ringed in blue.`);

  const meter = contact?.awareness ?? 0;
  /** @param {number} share */
  const percent = (share) => `${Math.round(100 * share)}%`;
  element("meter", HTMLProgressElement).value = meter;
  say("meter-value", percent(meter));
  let rate = meter > 0 ? `The meter falls by ${percent(drainPerSecond)} a second.` : "The meter is empty.";
  if (contact?.seen) rate = `Sight adds ${percent(contact.visibility * tuning.fill)} a second at this spot.`;
  say("rate", rate);

  let memory = "It knows nothing of the player.";
  if (contact?.seen) memory = contact.alert ? "It sees the player, and is alert." : "It is noticing the player.";
  else if (contact) memory = `It last saw the player ${(clock - contact.lastSeenSeconds).toFixed(1)} s ago, at the ✕.`;
  say("memory", memory);
}

/** @param {Report} report */
function reasonIn({ crowd, sight }) {
  if (!sight) return "";
  if (!sight.answer) return `Point at anyone to learn whether guard ${crowd.selectedId} sees them, and why.`;
  const { agent, reason } = sight.answer, name = agent === crowd.guards ? "the player" : `guard ${crowd.ids[agent]}`;
  if (reason === "seen") return `Guard ${crowd.selectedId} sees ${name}.`;
  return `Guard ${crowd.selectedId} does not see ${name}: ${reasons[reason] ?? "it is out of sight"}.`;
}

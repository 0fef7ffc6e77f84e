// Keeps the tuning and the selected guard in the page's address, for a reload or a link.
import { input, tuningSliders } from "./panel.js";

/** Sets the sliders, which keep a value within their own limits. Returns the selected guard's id. */
export function readAddress() {
  const values = new URLSearchParams(location.search);
  for (const id of tuningSliders) {
    const value = parseFloat(values.get(id) ?? "");
    if (Number.isFinite(value)) input(id).valueAsNumber = value;
  }
  return Number(values.get("guard")?.match(/^\d{1,5}$/)?.[0] ?? 0);
}

/** @param {number} selectedId */
export function writeAddress(selectedId) {
  const values = new URLSearchParams(tuningSliders.map((id) => [id, input(id).value]));
  history.replaceState(null, "", `?${values}&guard=${selectedId}`);
}

// Every kind that api.ts may name.
export * from "./arrays.js";
export * from "./by-hand.js";
export * from "./cones.js";
export * from "./occluders.js";
export * from "./strided.js";
export * from "./values.js";
export * from "./vectors.js";

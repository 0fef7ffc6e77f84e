// Every kind that api.ts may name.
export * from "./arrays.js";
export * from "./by-hand.js";
export * from "./occluders.js";
export * from "./values.js";

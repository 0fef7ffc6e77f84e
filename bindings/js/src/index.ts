export * from "./api.js";
export { SightlaneError, type Status } from "./errors.js";
export * from "./init.js";
export { Owner, View } from "./objects.js";
export * from "./phaser.js";
export * from "./three.js";
export type * from "./types.js";

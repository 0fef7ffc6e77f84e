// What C++ answered, and how a result in JavaScript is put in the same words.
import { readFileSync } from "node:fs";
import { SightlaneError } from "sightlane";

const lines = readFileSync("answers.txt", "utf8")
  .split("\n")
  .map((line) => line.split("\t"));

/** The fields of each line of one kind. */
export const answers = (kind) => lines.filter((line) => line[0] === kind).map((line) => line.slice(1));

/** In halves of 32 bits, since a BigInt for each byte is slow. */
export function hashOf(bytes) {
  let high = 0;
  let low = 0;
  for (let i = 0; i < bytes.length; ++i) {
    const mixed = (low ^ bytes[i]) >>> 0;
    high = (Math.imul(high, 0x1b3) + (mixed << 8) + Math.floor((mixed * 0x1b3) / 2 ** 32)) | 0;
    low = Math.imul(mixed, 0x1b3);
  }
  return (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
}

const statuses = "ok sizeMismatch overlap invalidArgument unsupportedBackend outOfMemory tooManyPairs".split(" ");

/** A status, and after a failure its cause and its index. */
export function outcome(run) {
  try {
    run();
    return "0";
  } catch (error) {
    if (!(error instanceof SightlaneError)) throw error;
    return `${statuses.indexOf(error.status)} ${error.message} ${error.index ?? -1}`;
  }
}

/** A cause names `targetCount` where C++ names `target_count()`, and tiles need not be bytes. */
export const inJavaScript = (words) =>
  words
    .replace(/_([a-z])/g, (_, next) => next.toUpperCase())
    .replaceAll("()", "")
    .replace("height bytes", "height elements");

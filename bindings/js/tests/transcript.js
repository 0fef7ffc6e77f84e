// Follows the lines that answers.cpp's `say` printed. A value is its numbers in order, and a float is its bits.
import assert from "node:assert/strict";
import { answers, inJavaScript, outcome } from "./answers.js";

/** The first three are of C++'s own cones, masks and back ends. */
const lines = answers("call").slice(3);
let next = 0;

export function say(call, ...values) {
  const [expectedCall, expected] = lines[next++];
  const words = values.flat(Infinity).map((value) => ` ${typeof value === "boolean" ? Number(value) : value}`);
  assert.equal(call + words.join(""), expectedCall + inJavaScript(expected), `call ${next}, ${call}, differs from C++`);
}

/** Says a call's status, and then what it returned as `text` puts it. */
export function sayOutcome(call, run, text = () => []) {
  let values = [];
  const status = outcome(() => (values = text(run())));
  say(call, status, values);
}

export const checkAllSaid = () => assert.equal(next, lines.length);

export const float = (value) => new Uint32Array(Float32Array.of(value).buffer)[0];
export const double = (value) => new BigUint64Array(Float64Array.of(value).buffer)[0];
export const vector = (value) => Object.values(value).map(float);
export const each = (list, text = (value) => value) => Array.from(list, (value) => text(value));

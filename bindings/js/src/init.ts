import { refuse } from "./errors.js";
import { attach, native, readText, renewViews } from "./heap.js";
import { testRays } from "./occluders.js";

export interface InitOptions {
  /** Loads the module that has no SIMD. It gives the same bits, more slowly. */
  scalar?: boolean;
  /** The module, or where it is, if that is not beside the package's scripts. */
  wasm?: URL | string | BufferSource;
}

/** Which module is loaded. */
export type Backend = "simd" | "scalar";

let loading: Promise<Backend> | undefined;

async function compile(source: URL | string | BufferSource): Promise<WebAssembly.Module> {
  if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(source);
  // Asked for as it runs, so that a bundler does not look for it.
  if (String(source).startsWith("file:") && typeof process !== "undefined")
    return WebAssembly.compile(await process.getBuiltinModule("node:fs/promises").readFile(new URL(source)));
  const response = await fetch(source);
  const bytes = await response.arrayBuffer();
  if (!response.ok || new Uint8Array(bytes)[0] !== 0)
    refuse(
      `${source} is not served as a WebAssembly module (HTTP ${response.status}); give init its place as wasm, ` +
        'or in Vite 7 set optimizeDeps: { exclude: ["sightlane"] }',
    );
  return WebAssembly.compile(bytes);
}

async function load({ scalar = false, wasm }: InitOptions): Promise<Backend> {
  const own = scalar
    ? new URL("./sightlane-scalar.wasm", import.meta.url)
    : new URL("./sightlane.wasm", import.meta.url);
  let module: WebAssembly.Module;
  try {
    module = await compile(wasm ?? own);
  } catch (error) {
    // An engine with no SIMD refuses the module as invalid.
    if (error instanceof WebAssembly.CompileError && !scalar && wasm === undefined) return load({ scalar: true });
    throw error;
  }
  const imports = { sightlane: { test_rays: testRays }, env: { emscripten_notify_memory_growth: renewViews } };
  const instance = await WebAssembly.instantiate(module, imports);
  attach(instance);
  native("_initialize")();
  return native("sl_js_open")() !== 0 ? "simd" : "scalar";
}

/**
 * Loads the library. Await it before any other call. Later calls give the same promise, whatever their options,
 * unless it failed.
 */
export function init(options: InitOptions = {}): Promise<Backend> {
  loading ??= load(options).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** The library's version, such as "0.3.0". */
export function version(): string {
  return readText(native("sl_version_string")());
}

// The module that Emscripten builds from ../exports.cpp. A returned number is an address.
export interface Exports {
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  _play_town(guards: number): void;
  _play_file_buffer(size: number): number;
  _play_load_map(mostGuards: number): number;
  _play_tune(fov: number, range: number, nearRadius: number, fill: number, walking: boolean): void;
  _play_use_simd(simd: boolean): void;
  _play_set_guards(guards: number): void;
  _play_place_player(x: number, y: number): void;
  _play_push_player(x: number, y: number): void;
  _play_set_tile(x: number, y: number, tile: number): void;
  _play_swing_door(x: number, y: number): void;
  _play_select(guard: number): void;
  _play_step(seconds: number): void;
  _play_race(seconds: number): number;
  _play_report(withFog: boolean): number;
  _play_explain(target: number): number;
  _play_fixed_scene_hash(): number;
}

export default function load(): Promise<Exports>;

import { TileOccluder } from "./api.js";
import { refuse, refuseType } from "./errors.js";

/** What is read of a Phaser `Tile`. */
export interface PhaserTile {
  readonly index: number;
  readonly collides: boolean;
}

/** What is read of a Phaser `TilemapLayer`. */
export interface PhaserTileLayer<Tile extends PhaserTile = PhaserTile> {
  readonly x: number;
  readonly y: number;
  readonly scaleX: number;
  readonly scaleY: number;
  readonly rotation: number;
  readonly layer: {
    readonly data: readonly (readonly (Tile | null)[])[];
    readonly width: number;
    readonly height: number;
    readonly baseTileWidth: number;
    readonly baseTileHeight: number;
    readonly orientation: unknown;
  };
}

export interface PhaserWallOptions<Tile> {
  /** Which tiles block sight. By default, those that collide. */
  blocks?: (tile: Tile) => boolean;
  /** Walls to set again, in place of new ones. */
  into?: TileOccluder;
}

/**
 * Walls from a Phaser tile layer, where it now stands. Call `setCollision` or its like first. When a tile changes,
 * call `setTile` on the walls too.
 *
 * @throws If the tiles are not upright squares, or if `blocks` is left out and none collides.
 */
export function wallsFromPhaser<Tile extends PhaserTile>(
  layer: PhaserTileLayer<Tile>,
  options: PhaserWallOptions<Tile> = {},
): TileOccluder {
  if (!Array.isArray(layer?.layer?.data)) refuseType("layer", layer, "a TilemapLayer, as from createLayer");
  const { data, width, height, baseTileWidth, baseTileHeight, orientation } = layer.layer;
  const cellSize = baseTileWidth * layer.scaleX;
  if (orientation !== 0 || layer.rotation !== 0 || !(cellSize > 0) || cellSize !== baseTileHeight * layer.scaleY)
    refuse("the layer's tiles are not upright squares; put its walls in a SegmentOccluder");
  const blocks = options.blocks ?? ((tile: Tile) => tile.collides);
  const solid = new Uint8Array(width * height);
  for (let y = 0; y < height; ++y)
    for (let x = 0; x < width; ++x) {
      const tile = data[y][x];
      if (tile && tile.index >= 0 && blocks(tile)) solid[y * width + x] = 1;
    }
  if (options.blocks === undefined && !solid.includes(1))
    refuse("no tile of the layer collides; call setCollision first, or say which tiles block with blocks");
  const walls = options.into ?? new TileOccluder();
  walls.set({ width, height, cellSize, origin: { x: layer.x, y: layer.y } }, solid);
  return walls;
}

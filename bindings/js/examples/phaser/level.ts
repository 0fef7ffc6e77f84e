import type Phaser from "phaser";
import type { Vec2 } from "sightlane";

const plan = [
  "#########################",
  "#.....#.................#",
  "#.....#.....##.....##...#",
  "#.....#.................#",
  "#.....D.................#",
  "#.....#.................#",
  "#.....#...##...###......#",
  "#######...##...###......#",
  "#.......................#",
  "#.......................#",
  "#..###...###..####..##..#",
  "#..#....................#",
  "#..#....................#",
  "#########################",
];

const tileSize = 32;
export const tiles = { floor: 0, wall: 1, shutDoor: 2, openDoor: 3 };
export const size = { width: plan[0].length * tileSize, height: plan.length * tileSize };

const centre = (column: number, row: number): Vec2 => ({ x: (column + 0.5) * tileSize, y: (row + 0.5) * tileSize });

export const start = centre(3, 4);
export const gold = centre(22, 12);
export const routes = [
  [centre(11, 4), centre(16, 4)],
  [centre(22, 9), centre(22, 4), centre(19, 4), centre(19, 9)],
  [centre(13, 8), centre(19, 8), centre(3, 8)],
];

export function drawTiles(scene: Phaser.Scene): void {
  const art = scene.make.graphics();
  [0x1f2530, 0x5b667c, 0xb0733a, 0x3a2f26].forEach((colour, i) => {
    art.fillStyle(colour).fillRect(i * tileSize, 0, tileSize - 1, tileSize - 1);
  });
  art.generateTexture("tiles", 4 * tileSize, tileSize).destroy();
}

export function makeLayer(scene: Phaser.Scene): Phaser.Tilemaps.TilemapLayer {
  const data = plan.map((row) => [...row].map((letter) => ".#D".indexOf(letter)));
  const map = scene.make.tilemap({ data, tileWidth: tileSize, tileHeight: tileSize });
  const layer = map.createLayer(0, map.addTilesetImage("tiles")!) as Phaser.Tilemaps.TilemapLayer;
  layer.setCollision([tiles.wall, tiles.shutDoor]);
  return layer;
}

import Phaser from "phaser";
import { init, wallsFromPhaser, type TileOccluder } from "sightlane";
import { Guards } from "./guards";
import { drawTiles, gold, makeLayer, routes, size, start, tiles } from "./level";

const status = document.getElementById("status")!;
const messages = {
  unseen: "Nobody sees you.",
  noticed: "A guard has noticed you!",
  caught: "You are caught. Press R.",
  won: "You have the gold! Press R.",
};

class Heist extends Phaser.Scene {
  layer!: Phaser.Tilemaps.TilemapLayer;
  walls!: TileOccluder;
  private guards!: Guards;
  private art!: Phaser.GameObjects.Graphics;
  private player!: Phaser.GameObjects.Arc;
  private body!: Phaser.Physics.Arcade.Body;
  private keys!: Phaser.Types.Input.Keyboard.CursorKeys;
  private state!: keyof typeof messages;

  create(): void {
    if (!this.textures.exists("tiles")) drawTiles(this);
    this.layer = makeLayer(this);
    this.walls = wallsFromPhaser(this.layer);
    this.guards = new Guards(routes, this.walls);
    this.events.once("shutdown", () => {
      this.guards.dispose();
      this.walls.dispose();
    });

    this.art = this.add.graphics();
    this.add.star(gold.x, gold.y, 5, 6, 13, 0xffc400);
    this.player = this.add.circle(start.x, start.y, 9, 0x6fd3ff);
    this.body = this.physics.add.existing(this.player).body as Phaser.Physics.Arcade.Body;
    this.physics.add.collider(this.player, this.layer);

    const keyboard = this.input.keyboard!;
    const door = this.layer.findByIndex(tiles.shutDoor)!;
    this.keys = keyboard.createCursorKeys();
    this.keys.space.on("down", () => this.work(door));
    keyboard.on("keydown-R", () => this.scene.restart());
    this.enter("unseen");
  }

  update(_time: number, milliseconds: number): void {
    this.body.setVelocity(0);
    if (this.state === "caught" || this.state === "won") return;
    const { left, right, up, down } = this.keys;
    this.body.velocity.set(+right.isDown - +left.isDown, +down.isDown - +up.isDown).setLength(150);

    const sight = this.guards.update(this.player, Math.min(milliseconds / 1000, 0.1));
    this.guards.draw(this.art);
    this.enter(Phaser.Math.Distance.BetweenPoints(this.player, gold) < 20 ? "won" : sight);
  }

  /** Opens or shuts it for Phaser and for the guards, if the player is beside it and not in it. */
  private work(door: Phaser.Tilemaps.Tile): void {
    const distance = Math.hypot(door.getCenterX() - this.player.x, door.getCenterY() - this.player.y);
    if (distance < 24 || distance > 56) return;
    const shut = door.index === tiles.openDoor;
    this.layer.putTileAt(shut ? tiles.shutDoor : tiles.openDoor, door.x, door.y);
    this.walls.setTile(door.x, door.y, shut);
  }

  private enter(state: keyof typeof messages): void {
    if (state !== this.state) status.textContent = messages[state];
    this.state = state;
  }
}

await init();
export const heist = new Heist();
new Phaser.Game({
  ...size,
  type: Phaser.CANVAS,
  parent: "game",
  physics: { default: "arcade" },
  fps: { smoothStep: false },
  audio: { noAudio: true },
  scene: heist,
});

import type Phaser from "phaser";
import { moveTowards2, Tracker2, turnToFace2, ViewOutline2, type TileOccluder, type Vec2 } from "sightlane";

// A guard notices the player in the cone that is drawn, and then keeps sight in a larger one.
const gainCone = { fovDegrees: 80, range: 190 };
const cone = { fovDegrees: 110, range: 300 };
const playerId = 100;
const pixelsPerSecond = 55;
const radiansPerSecond = 3;

/** They walk their routes. One who sees the player stops and stares, until its meter is full. */
export class Guards {
  private readonly tracker = new Tracker2();
  private readonly outline = new ViewOutline2();
  private readonly ids: number[];
  private readonly eye: Vec2[];
  private readonly forward: Vec2[];
  private readonly stops: number[];
  private seconds = 0;

  constructor(
    private readonly routes: Vec2[][],
    private readonly walls: TileOccluder,
  ) {
    this.ids = routes.map((_, i) => i);
    this.eye = routes.map(([first]) => ({ ...first }));
    this.forward = routes.map(([first, next]) => ({ x: next.x - first.x, y: next.y - first.y }));
    this.stops = routes.map(() => 1);
  }

  update(player: Vec2, step: number): "unseen" | "noticed" | "caught" {
    const { tracker, ids, eye, forward } = this;
    this.seconds += step;
    tracker.update(
      { eye, forward, cone, occluders: this.walls },
      { position: [player], radius: 9 },
      { seconds: this.seconds, observerIds: ids, targetIds: [playerId], gainCone },
      { fillPerSecond: 2, drainPerSecond: 0.4 },
    );

    const walking = ids.map((i) => tracker.targetsOf(i).length === 0);
    const goals = ids.map((i) => (walking[i] ? this.routes[i][this.stops[i]] : player));
    const arrived = new Uint8Array(ids.length);
    turnToFace2(forward, eye, goals, radiansPerSecond * step, forward);
    moveTowards2(eye, goals, pixelsPerSecond * step, eye, { where: walking, arrived });
    for (const i of ids) if (arrived[i]) this.stops[i] = (this.stops[i] + 1) % this.routes[i].length;

    if (tracker.alerted().length > 0) return "caught";
    return walking.includes(false) ? "noticed" : "unseen";
  }

  draw(art: Phaser.GameObjects.Graphics): void {
    this.outline.update(this.eye, this.forward, gainCone, this.walls);
    art.clear();
    this.eye.forEach(({ x, y }, i) => {
      const contact = this.tracker.contact(this.ids[i], playerId);
      const colour = contact?.seen ? 0xff5a4f : 0xffd866;
      art.fillStyle(colour, 0.25).beginPath();
      for (const point of this.outline.pointsOf(i)) art.lineTo(point.x, point.y);
      art.fillPath();
      art.fillStyle(colour).fillCircle(x, y, 10);
      art.fillStyle(0x000000).fillRect(x - 14, y - 21, 28, 6);
      art.fillStyle(0xff5a4f).fillRect(x - 13, y - 20, 26 * (contact?.awareness ?? 0), 4);
    });
  }

  dispose(): void {
    this.tracker.dispose();
    this.outline.dispose();
  }
}

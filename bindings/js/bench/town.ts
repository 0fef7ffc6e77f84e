// The scene: a town of tiles, and agents who walk in it. A tile is one unit wide.
export const range = 20;

/** Where the agents are in one frame, and which way they look, as unit vectors. */
export interface Frame {
  position: { x: Float32Array; y: Float32Array };
  forward: { x: Float32Array; y: Float32Array };
}

/** Writes the observer and the target of each pair that is seen into `pairs`, and returns how many numbers that is. */
export type Contender = (frame: Frame, pairs: Uint32Array) => number;

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const roll = (least: number, most: number) => least + Math.floor(random() * (most - least + 1));

export class Town {
  readonly side: number;
  readonly solid: Uint8Array;
  readonly blocks: { left: number; top: number; right: number; bottom: number }[] = [];
  readonly agents: { x: number; y: number; angle: number }[] = [];

  /** Blocks of 4 to 9 tiles a side, on a plan of 16. About 32 others lie within each agent's range. */
  constructor(count: number) {
    const side = (this.side = Math.round(Math.sqrt(count * 39.3)));
    this.solid = new Uint8Array(side * side);
    for (let row = 0; row + 6 < side; row += 16)
      for (let column = 0; column + 6 < side; column += 16) {
        const [left, top] = [column + roll(0, 6), row + roll(0, 6)];
        const [right, bottom] = [Math.min(left + roll(4, 9), side), Math.min(top + roll(4, 9), side)];
        this.blocks.push({ left, top, right, bottom });
        for (let y = top; y < bottom; ++y) this.solid.fill(1, y * side + left, y * side + right);
      }
    while (this.agents.length < count) {
      const [x, y] = [Math.fround(random() * side), Math.fround(random() * side)];
      if (this.#isOpen(x, y)) this.agents.push({ x, y, angle: random() * 2 * Math.PI });
    }
  }

  /** Each agent turns a little and walks on, at three tiles a second and 60 Hz. */
  step(): Frame {
    const columns = () => ({ x: new Float32Array(this.agents.length), y: new Float32Array(this.agents.length) });
    const [position, forward] = [columns(), columns()];
    this.agents.forEach((agent, i) => {
      agent.angle += (random() - 0.5) * 0.2;
      const x = Math.fround(agent.x + 0.05 * (forward.x[i] = Math.cos(agent.angle)));
      const y = Math.fround(agent.y + 0.05 * (forward.y[i] = Math.sin(agent.angle)));
      if (this.#isOpen(x, y)) [agent.x, agent.y] = [x, y];
      else agent.angle += 2;
      [position.x[i], position.y[i]] = [agent.x, agent.y];
    });
    return { position, forward };
  }

  /** The town in 3D, with y up: each block is a box of 12 triangles, from 1.5 below the agents' eyes to 4.5 above. */
  mesh(): { vertices: Float32Array; indices: Uint32Array } {
    const box = [
      0, 1, 2, 1, 3, 2, 4, 6, 5, 5, 6, 7, 0, 4, 1, 1, 4, 5, 2, 3, 6, 3, 7, 6, 0, 2, 4, 2, 6, 4, 1, 5, 3, 3, 5, 7,
    ];
    const vertices = this.blocks.flatMap(({ left, top, right, bottom }) =>
      [-1.5, 4.5].flatMap((y) => [left, y, top, right, y, top, left, y, bottom, right, y, bottom]),
    );
    const indices = this.blocks.flatMap((_, block) => box.map((corner) => 8 * block + corner));
    return { vertices: new Float32Array(vertices), indices: new Uint32Array(indices) };
  }

  /** An agent keeps a little way from walls, since a point that is exactly on a triangle has no one answer. */
  #isOpen(x: number, y: number): boolean {
    const { side, solid } = this;
    const [left, top, right, bottom] = [x - 0.05, y - 0.05, x + 0.05, y + 0.05].map(Math.floor);
    if (left < 0 || top < 0 || right >= side || bottom >= side) return false;
    return [top, bottom].every((row) => solid[row * side + left] === 0 && solid[row * side + right] === 0);
  }
}

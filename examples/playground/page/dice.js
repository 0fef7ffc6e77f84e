/** Random numbers that are the same on every visit. */
export class Dice {
  #state = 1;

  /** From 0 up to, but never, 1. It is Park and Miller's generator. */
  fraction() {
    this.#state = (this.#state * 48271) % 0x7fffffff;
    return this.#state / 0x7fffffff;
  }

  /** Both ends are included. @param {number} least @param {number} most */
  between(least, most) { return least + Math.floor(this.fraction() * (most - least + 1)); }
}

/** The numbers of the C++ tests' support/random.cpp. */
export class Random {
  constructor(seed) {
    this.state = BigInt(seed);
  }

  next() {
    let mixed = (this.state = BigInt.asUintN(64, this.state + 0x9e3779b97f4a7c15n));
    mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 30n)) * 0xbf58476d1ce4e5b9n);
    mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
    return mixed ^ (mixed >> 31n);
  }

  below(bound) {
    return Number(((this.next() >> 32n) * BigInt(bound)) >> 32n);
  }

  symmetric(exponent) {
    return (this.below(2 ** 25) - 2 ** 24) * 2 ** (exponent - 24);
  }

  positive(exponent) {
    return this.below(2 ** 24) * 2 ** (exponent - 24);
  }
}

/** 2^32 divided by the golden ratio. Adding it again and again visits every 32-bit number once. */
const GOLDEN_STEP = 0x9e3779b9;

/** MurmurHash3's finaliser: every bit of the input reaches every bit of the output. */
export function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Random numbers that the seed alone decides, on every machine. They are not fit for secrets. */
export class SeededRandom {
  /** A 32-bit integer. A generator that is given it as its seed carries on from here. */
  state: number;

  constructor(seed: number) {
    this.state = seed | 0;
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.state = (this.state + GOLDEN_STEP) | 0;
    return (this.hash(this.state) >>> 0) / 2 ** 32;
  }

  /** A whole number. Both ends are included. */
  int(min: number, max: number): number {
    return min + Math.floor(this.next() * (max - min + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** The list must not be empty. */
  pick<T>(items: readonly T[]): T {
    return items[this.int(0, items.length - 1)]!;
  }

  /** Turns the state into 32 random bits. */
  protected hash(state: number): number {
    return scramble(state);
  }
}

/** A generator whose first number is made from `origin` itself, where `new SeededRandom(origin)` steps past it. */
export function randomFrom(origin: number): SeededRandom {
  return new SeededRandom(origin - GOLDEN_STEP);
}

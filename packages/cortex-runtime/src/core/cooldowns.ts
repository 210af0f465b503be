import { requireTicks } from '@mobwise/world-core/internal';

/** Named countdowns, which fall by one at the start of each of an agent's ticks. */
export interface Cooldowns {
  /** Replaces whatever was left. Zero ends it. */
  start(name: string, ticks: number): void;
  remaining(name: string): number;
  isReady(name: string): boolean;
}

/** Keeps when each countdown ends, so that a tick costs nothing however many are running. */
export class Countdowns implements Cooldowns {
  private ends: Map<string, number> | undefined;
  private latestEnd = 0;

  constructor(private readonly clock: { readonly age: number }) {}

  start(name: string, ticks: number): void {
    const end = this.clock.age + requireTicks('ticks', ticks, 0);
    this.ends ??= new Map();
    this.ends.set(name, end);
    this.latestEnd = Math.max(this.latestEnd, end);
  }

  remaining(name: string): number {
    const { age } = this.clock;
    return age >= this.latestEnd ? 0 : Math.max((this.ends!.get(name) ?? 0) - age, 0);
  }

  /** The ticks left of each countdown that is running. */
  running(): Record<string, number> {
    const names = [...(this.ends?.keys() ?? [])].filter((name) => !this.isReady(name));
    return Object.fromEntries(names.map((name) => [name, this.remaining(name)]));
  }

  isReady(name: string): boolean {
    return this.remaining(name) === 0;
  }
}

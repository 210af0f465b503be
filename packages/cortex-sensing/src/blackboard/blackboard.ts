import { type BlackboardKey, slotsByName } from './blackboard-key';

const ROOMY_SLOTS = 24;

/** What one agent knows. Sensors write it, and goals, trees and actions read it. */
export class Blackboard {
  /** By slot. Made at its likely size, so that it stays beside its owner in memory and is not moved as it fills. */
  private readonly values: unknown[] = Array.from({ length: Math.min(slotsByName().size, ROOMY_SLOTS) });

  /** Undefined if nothing is there, or if what is there is not of the key's type. */
  get<T>(key: BlackboardKey<T>): T | undefined {
    const value = key.slot < this.values.length ? this.values[key.slot] : undefined;
    return key.accepts === undefined || key.accepts(value) ? (value as T | undefined) : undefined;
  }

  /** Setting `undefined` removes the entry. */
  set<T>(key: BlackboardKey<T>, value: NoInfer<T> | undefined): void {
    const { values } = this;
    if (typeof key.slot !== 'number') throw new TypeError('key must come from BlackboardKey.of');
    if (key.accepts !== undefined && value !== undefined && !key.accepts(value)) {
      throw new TypeError(`The key "${key.name}" does not take this ${typeof value}`);
    }
    if (value === undefined && key.slot >= values.length) return;
    while (values.length < key.slot) values.push(undefined);
    values[key.slot] = value;
  }

  has(key: BlackboardKey<unknown>): boolean {
    return this.get(key) !== undefined;
  }

  remove(key: BlackboardKey<unknown>): void {
    this.set(key, undefined);
  }

  clear(): void {
    this.values.fill(undefined);
  }

  /** Names and values, for display. A name that begins with an underscore is private, and is left out. */
  entries(): [name: string, value: unknown][] {
    return [...slotsByName()]
      .filter(([name, slot]) => this.values[slot] !== undefined && !name.startsWith('_'))
      .map(([name, slot]) => [name, this.values[slot]]);
  }
}

// Each of these returns the value that it accepts, and otherwise throws an error that names the option. Numbers and
// choices give a RangeError, and other kinds of value a TypeError.
import { booleanFault, choiceFault, countFault, type Fault, mustBe, numberFault } from './faults';

/** Throws the fault, if there is one, as a RangeError. */
export function refuse(fault: Fault): void {
  if (fault !== undefined) throw new RangeError(fault);
}

/** Both ends are allowed. Without a `max`, so is `Infinity`. */
export function requireNumber(name: string, value: number, min: number, max?: number): number {
  refuse(numberFault(name, value, min, max));
  return value;
}

/** A whole number. Without a `max`, `Infinity` is allowed. */
export function requireCount(name: string, value: number, min: number, max?: number): number {
  refuse(countFault(name, value, min, max));
  return value;
}

export function requireTicks(name: string, value: number, min = 1): number {
  if (Number.isInteger(value) && value >= min) return value;
  throw new RangeError(mustBe(name, `a whole number of ticks, ${min} or more`, value));
}

export function requireFinite(name: string, value: number): number {
  if (Number.isFinite(value)) return value;
  throw new RangeError(mustBe(name, 'a finite number', value));
}

export function requirePositive(name: string, value: number): number {
  if (Number.isFinite(value) && value > 0) return value;
  throw new RangeError(mustBe(name, 'a finite number above 0', value));
}

export function requireChoice<T>(name: string, value: T, choices: readonly T[]): T {
  refuse(choiceFault(name, value, choices));
  return value;
}

export function requireBoolean(name: string, value: boolean): boolean {
  const fault = booleanFault(name, value);
  if (fault !== undefined) throw new TypeError(fault);
  return value;
}

export function requireFunction<F>(name: string, value: F): F {
  if (typeof value === 'function') return value;
  throw new TypeError(mustBe(name, 'a function', value));
}

export function requireObject<T>(name: string, value: T): T {
  if (typeof value === 'object' && value !== null) return value;
  throw new TypeError(mustBe(name, 'an object', value));
}

// Checks for options. Each returns the value that it accepts, and names the option when it throws.

function refuse(name: string, wanted: string, value: unknown): never {
  throw new RangeError(`${name} must be ${wanted}, not ${typeof value === 'string' ? JSON.stringify(value) : value}`);
}

/** Infinity is allowed. */
export function nonNegative(name: string, value: number): number {
  return typeof value === 'number' && value >= 0 ? value : refuse(name, 'a number, 0 or more', value);
}

export function positive(name: string, value: number): number {
  return Number.isFinite(value) && value > 0 ? value : refuse(name, 'a finite number above 0', value);
}

export function finite(name: string, value: number): number {
  return Number.isFinite(value) ? value : refuse(name, 'a finite number', value);
}

export function wholeTicks(name: string, value: number, least = 1): number {
  if (Number.isInteger(value) && value >= least) return value;
  return refuse(name, `a whole number of ticks, ${least} or more`, value);
}

export function callable<F>(name: string, value: F): F {
  if (typeof value !== 'function') throw new TypeError(`${name} must be a function`);
  return value;
}

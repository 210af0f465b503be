// Options and blackboard entries are the host's own data. JSON has no infinities, which limits and costs often are.
type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Stands in for an infinite number, as `{ $infinity: 1 }` or `{ $infinity: -1 }`. */
const INFINITY = '$infinity';

function isPlain(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return typeof value !== 'function' && !Number.isNaN(value);
  return Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
}

/** A copy that JSON can hold, or undefined if the value holds a function, an instance of a class or a cycle. */
export function toPlain(value: unknown): Json | undefined {
  const replace = (_key: string, part: unknown): unknown => {
    if (!isPlain(part)) throw new TypeError('Not plain data');
    return typeof part === 'number' && !Number.isFinite(part) ? { [INFINITY]: Math.sign(part) } : part;
  };
  try {
    return JSON.parse(JSON.stringify(value, replace));
  } catch {
    return undefined;
  }
}

export function fromPlain<T>(plain: unknown): T {
  return JSON.parse(JSON.stringify(plain), (_key, part) => (part?.[INFINITY] ? part[INFINITY] / 0 : part));
}

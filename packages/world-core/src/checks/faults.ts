// The one way to check an option or a field of a request. These functions return what is wrong, for callers that
// report it as a value. Those in `require.ts` throw the same words.
import { nearestName } from './nearest-name';

/** What is wrong with a value, in words that name its field; undefined if nothing is. */
export type Fault = string | undefined;

/** A value as an error message shows it. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function mustBe(field: string, wanted: string, value: unknown): string {
  return `${field} must be ${wanted}, not ${describe(value)}`;
}

function rangeOf(min: number, max: number): string {
  return max >= Number.MAX_VALUE ? `of ${min} or more` : `from ${min} to ${max}`;
}

/** Both ends are allowed. Give `Number.MAX_VALUE` as `max` to refuse `Infinity`. */
export function numberFault(field: string, value: unknown, min: number, max: number = Number.POSITIVE_INFINITY): Fault {
  if (typeof value === 'number' && value >= min && value <= max) return undefined;
  return mustBe(field, `a number ${rangeOf(min, max)}`, value);
}

/** As `numberFault`, for whole numbers. `Infinity` counts as one. */
export function countFault(field: string, value: unknown, min: number, max: number = Number.POSITIVE_INFINITY): Fault {
  if (typeof value === 'number' && Math.floor(value) === value && value >= min && value <= max) return undefined;
  return mustBe(field, `a whole number ${rangeOf(min, max)}`, value);
}

export function booleanFault(field: string, value: unknown): Fault {
  return typeof value === 'boolean' ? undefined : mustBe(field, 'true or false', value);
}

export function choiceFault(field: string, value: unknown, choices: readonly unknown[]): Fault {
  return choices.includes(value) ? undefined : mustBe(field, `one of ${choices.join(', ')}`, value);
}

/** For settings that may be left out, where a number, a name or a misspelt key would silently give the defaults. */
export function settingsFault(field: string, value: unknown, defaults: object): Fault {
  if (value == null || value === defaults) return undefined;
  if (typeof value !== 'object') return mustBe(field, 'an object', value);
  for (const key in value) {
    if (key in defaults) continue;
    return `${field}.${key} is no setting; did you mean "${nearestName(key, Object.keys(defaults))}"?`;
  }
  return undefined;
}

/** The first fault among a list's items. */
export function listFault<T>(field: string, items: readonly T[], faultOf: (field: string, item: T) => Fault): Fault {
  if (!Array.isArray(items)) return `${field} must be an array`;
  for (let index = 0; index < items.length; index++) {
    const fault = faultOf(`${field}[${index}]`, items[index]!);
    if (fault !== undefined) return fault;
  }
  return undefined;
}

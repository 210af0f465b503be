/** Names a value of type `T`. Two keys with one name address the same entry. */
export interface BlackboardKey<T> {
  readonly name: string;
  /** The entry's index in every blackboard. It can differ from run to run. */
  readonly slot: number;
  /** Present if the key checks its type at run time. */
  readonly accepts: ((value: unknown) => value is T) | undefined;
}

type Class<T> = abstract new (...parameters: never[]) => T;

/** On the global object, so that the ESM and CommonJS builds give a name the same slot. */
const SLOTS = Symbol.for('mobwise.blackboard.slots');

/** Every name that has been given to a key, in the order of their slots. */
export function slotsByName(): Map<string, number> {
  const registry = globalThis as { [SLOTS]?: Map<string, number> };
  registry[SLOTS] ??= new Map();
  return registry[SLOTS];
}

function typeTest(type: Class<unknown>): (value: unknown) => value is unknown {
  if (typeof type !== 'function') throw new TypeError('type must be Boolean, Number, String or a class');
  const primitive = [Boolean, Number, String].some((each) => each === type) ? type.name.toLowerCase() : undefined;
  return (value): value is unknown => (primitive ? typeof value === primitive : value instanceof type);
}

function of(name: string, type: BooleanConstructor): BlackboardKey<boolean>;
function of(name: string, type: NumberConstructor): BlackboardKey<number>;
function of(name: string, type: StringConstructor): BlackboardKey<string>;
function of<T>(name: string, type?: Class<T>): BlackboardKey<T>;
function of(name: string, type?: Class<unknown>): BlackboardKey<unknown> {
  if (typeof name !== 'string' || name === '') throw new TypeError('name must be a string that is not empty');
  const accepts = type === undefined ? undefined : typeTest(type);
  const slots = slotsByName();
  if (!slots.has(name)) slots.set(name, slots.size);
  return Object.freeze({ name, slot: slots.get(name)!, accepts });
}

export const BlackboardKey: {
  /**
   * Makes a key: `of<Point>('home')`, or `of('alert', Boolean)` to check the type at run time too. A name keeps its
   * slot for the life of the process, so make keys once, and not one for each entity.
   */
  readonly of: typeof of;
} = { of };

/** How far each named counter has risen between two readings. */
export function countsSince<Name extends string>(
  names: readonly Name[],
  later: Readonly<Record<Name, number>>,
  earlier: Readonly<Record<Name, number>>,
): Record<Name, number> {
  return Object.fromEntries(names.map((name) => [name, later[name] - earlier[name]])) as Record<Name, number>;
}

export function zeroCounts<Name extends string>(names: readonly Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name) => [name, 0])) as Record<Name, number>;
}

/** A share from 0 to 1, and 0 of nothing. */
export function shareOf(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

export function sumOf(counts: readonly number[]): number {
  return counts.reduce((sum, count) => sum + count, 0);
}

/**
 * Freezes a reading with its methods out of sight, so that it prints, compares and clones as the plain data it is.
 */
export function reading<Data extends object, Methods extends object>(data: Data, methods: Methods): Data & Methods {
  for (const [name, value] of Object.entries(methods)) Object.defineProperty(data, name, { value });
  return Object.freeze(data) as Data & Methods;
}

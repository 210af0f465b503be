export interface BenchContext {
  /** The folder of real saves and workloads, if there is one. Without it, suites use the demo's generated world. */
  readonly shared: string | undefined;
  /** The folder of another built checkout, which the `search` and `range` suites then run side by side. */
  readonly baseline: string | undefined;
  readonly seed: number;
  /** How many times to repeat a timing before taking its median. */
  readonly repeats: number;
  /** Asks for a smaller run of a few seconds, whose figures are only a guide. */
  readonly quick: boolean;
  /** Progress and details, on standard error. */
  log(line: string): void;
}

/** One measurement. */
export interface Row {
  readonly measure: string;
  readonly value: number;
  readonly unit: string;
  /** What it is compared with, measured in the same run and the same unit. */
  readonly baseline?: { readonly name: string; readonly value: number };
  /** The aim in words, and whether this run met it. */
  readonly target?: { readonly text: string; readonly met: boolean };
}

export type Suite = (context: BenchContext) => Promise<Row[]>;

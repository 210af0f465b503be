/** Something that could not be read and was skipped, or the reason why no chunk was loaded. */
export interface LoadProblem {
  readonly file: string;
  /** In chunk coordinates. Absent if the problem is with the whole file. */
  readonly chunk?: { readonly x: number; readonly z: number };
  readonly cause: string;
}

/** The blocks that the game's table lacks. They keep their names in the world. */
export interface BlockReport {
  /** Namespaced names, in the order in which they were met. */
  readonly unknownBlocks: readonly string[];
  /** For each of those, the vanilla block whose shape and behaviour it was given. */
  readonly standIns: Readonly<Record<string, string>>;
}

export interface LoadReport extends BlockReport {
  readonly chunksLoaded: number;
  /** Chunks that the game had not finished generating. They count as not loaded. */
  readonly chunksUnfinished: number;
  readonly problems: readonly LoadProblem[];
}

/** For a save it counts chunks, loaded or skipped. For a structure it counts steps of the work. */
export interface LoadProgress {
  readonly done: number;
  readonly total: number;
}

export interface BlockOptions {
  /** Vanilla states for unknown blocks to act like, in place of the guess: `{ 'create:shaft': 'end_rod' }`. */
  readonly blocks?: Readonly<Record<string, string>> | undefined;
}

export interface LoadOptions extends BlockOptions {
  readonly onProgress?: ((progress: LoadProgress) => void) | undefined;
  /** Aborting rejects the load with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
}

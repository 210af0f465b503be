import type { Options } from 'tsup';

/** How every library ships: ESM, CommonJS and types, with one copy of the code that its entries share. */
export function library(entry: string[], overrides: Options = {}): Options {
  return {
    entry,
    format: ['esm', 'cjs'],
    target: 'node20',
    // `pnpm typecheck` does the checking, once for all packages.
    dts: { compilerOptions: { noCheck: true } },
    splitting: true,
    // Has Rollup write the CommonJS chunks. Otherwise Sucrase does, which turns every `?.` and `??` into a closure.
    treeshake: true,
    // Inlines numeric constants. Bundling turns them into variables, which V8 would load afresh in every hot loop.
    minifySyntax: true,
    clean: true,
    ...overrides,
  };
}

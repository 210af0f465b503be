packages:
  - packages/*
  - apps/*
  - examples/*
  - tools

# Lets `pnpm demo` and `pnpm test` run from a fresh clone.
verifyDepsBeforeRun: install

onlyBuiltDependencies:
  - esbuild

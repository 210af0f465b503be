import { library } from '../../tools/tsup-preset';

// The shims give the CommonJS build an `import.meta.url`, from which the pool finds its worker.
// That is always the ESM build, as only it can import a user's cost module.
export default library(['src/index.ts', 'src/internal.ts', 'src/worker.ts'], { shims: true });

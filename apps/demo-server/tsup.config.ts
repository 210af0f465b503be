import { library } from '../../tools/tsup-preset';

export default library(['src/index.ts', 'src/cli.ts', 'src/encoder-worker.ts'], {
  shims: true,
  dts: { entry: 'src/index.ts', compilerOptions: { noCheck: true } },
  // The viewer is private, so this package carries the built page, as dist/page.
  publicDir: '../viewer/dist',
});

import { execFile } from 'node:child_process';

const TIMEOUT_MS = 300_000;

/** Runs a program to its end and returns what it printed. If it fails, the error holds all of its output. */
export function run(
  folder: string,
  [program, ...args]: readonly string[],
  env: NodeJS.ProcessEnv = {},
): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { cwd: folder, env: { ...process.env, ...env }, timeout: TIMEOUT_MS, maxBuffer: 2 ** 26 };
    execFile(program!, args, options, (error, stdout, stderr) => {
      if (error) reject(new Error(`${[program, ...args].join(' ')} failed in ${folder}:\n${stdout}${stderr}`));
      else resolve(stdout);
    });
  });
}

/** Ends a check: prints each problem and fails, or says what passed. */
export function conclude(problems: readonly string[], success: string): void {
  for (const problem of problems) console.error(problem);
  if (problems.length > 0) process.exitCode = 1;
  else console.log(success);
}

/** Runs the tasks two at a time, and returns the messages of those that threw. */
export async function failuresOf(tasks: readonly (() => Promise<unknown>)[]): Promise<string[]> {
  const waiting = [...tasks];
  const failures: string[] = [];
  const work = async (): Promise<void> => {
    for (let task = waiting.shift(); task; task = waiting.shift())
      await task().catch((error: Error) => failures.push(error.message));
  };
  await Promise.all([work(), work()]);
  return failures;
}

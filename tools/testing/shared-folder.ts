import { resolve } from 'node:path';
import { ROOT } from '../workspace';

/** The folder of real saves, courses and workloads, which is not part of the repository. */
export const SHARED_FOLDER: string = resolve(ROOT, process.env.MOBWISE_SHARED ?? '../shared');

/** Ends the name of each test that was skipped for want of it. */
export const NEEDS_SHARED = '(needs the shared folder)';

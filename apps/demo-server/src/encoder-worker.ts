// The thread that turns terrain and crowds into messages, so that the tick thread need not. See net/encoding.
import { parentPort, workerData } from 'node:worker_threads';
import { createEncoder, type Job } from './net/encoding/jobs';

const encode = createEncoder(workerData);

parentPort!.on('message', (job: Job) => {
  const result = encode(job);
  parentPort!.postMessage(
    result,
    result.frames.map(({ bytes }) => bytes.buffer as ArrayBuffer),
  );
});

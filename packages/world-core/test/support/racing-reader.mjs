// Reads marker cells as fast as it can while the owning thread edits, and keeps to the journal's rule for trusting them.
import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { BlockReader, UNLOADED } from '@mobwise/world-core/internal';

const { share, markers, signals } = workerData;
const [STOP, TRUSTED, RACED] = [0, 1, 2];
const reader = BlockReader.open(share);
const changed = {};
const faults = [];

function changedSince(revision, { x, y, z }) {
  for (let next = revision + 1; next <= reader.journal.begun; next++) {
    if (!reader.journal.read(next, changed)) return true;
    const { minX, minY, minZ, maxX, maxY, maxZ } = changed;
    if (x >= minX && x <= maxX && y >= minY && y <= maxY && z >= minZ && z <= maxZ) return true;
  }
  return false;
}

while (Atomics.load(signals, STOP) === 0) {
  for (let mail = receiveMessageOnPort(parentPort); mail; mail = receiveMessageOnPort(parentPort)) {
    reader.accept(mail.message);
  }
  const revision = reader.synchronise();
  const states = markers.map(({ x, y, z }) => reader.stateAt(x, y, z));
  for (const [index, marker] of markers.entries()) {
    const state = states[index];
    const isTrusted = !changedSince(revision, marker);
    const isRight = state === marker.state || (state === UNLOADED && marker.mayUnload);
    const isSound = isTrusted ? isRight : Number.isInteger(state) && state >= 0 && state <= UNLOADED;
    if (!isSound && faults.length < 10) faults.push({ marker, state, isTrusted });
    Atomics.add(signals, isTrusted ? TRUSTED : RACED, 1);
  }
}
parentPort.postMessage(faults);

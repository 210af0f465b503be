import {
  ACTIVITIES,
  type EntityView,
  encodeCompactState,
  type LiveEntity,
  type SubscribeMessage,
} from '@mobwise/protocol';
import { reachFrom } from './area';
import { type Frame, jsonFrame } from './frame';

/** What decides the bytes of a client's `state` messages. */
export type View = Pick<SubscribeMessage, 'area' | 'encoding' | 'heads'>;

export interface Clock {
  readonly tick: number;
  readonly paused: boolean;
}

export interface StateFrame extends Frame {
  readonly entities: number;
}

/** Entities as plain numbers, which is the least that the tick thread can do to hand them to another. */
export interface Snapshot {
  /** For each: id, x, y, z, yaw, width, height, its places in `ACTIVITIES` and in `types`, head yaw and pitch. */
  readonly numbers: Float64Array;
  readonly types: readonly string[];
}

const STRIDE = 11;

/** Five places hold any block face exactly, so rounding never moves a body into a wall that it only touches. */
function rounded(value: number): number {
  return Math.round(value * 1e5) / 1e5;
}

const roundedAngle = (radians: number): number => Math.round(radians * 100) / 100;

export function viewOf({ id, type, position, box, yaw, activity }: LiveEntity): EntityView {
  return {
    id,
    type,
    x: rounded(position.x),
    y: rounded(position.y),
    z: rounded(position.z),
    yaw: roundedAngle(yaw),
    activity,
    width: box.width,
    height: box.height,
  };
}

function viewWithHeadOf(entity: LiveEntity): EntityView {
  const { yaw, headYaw = yaw, pitch = 0 } = entity;
  return { ...viewOf(entity), headYaw: roundedAngle(headYaw), pitch: roundedAngle(pitch) };
}

function sees({ area }: View, { position }: LiveEntity): boolean {
  return area === undefined || reachFrom(area, position) <= area.radius;
}

export function encodeState({ tick, paused }: Clock, all: readonly LiveEntity[], view: View): StateFrame {
  const entities = all.filter((entity) => sees(view, entity));
  const frame =
    view.encoding === 'compact'
      ? { bytes: encodeCompactState(tick, paused, entities, view.heads), binary: true }
      : jsonFrame({ type: 'state', tick, paused, entities: entities.map(view.heads ? viewWithHeadOf : viewOf) });
  return { ...frame, entities: entities.length };
}

/** `numbers` is written over, and must have room for every entity. */
export function takeSnapshot(entities: readonly LiveEntity[], numbers: Float64Array): Snapshot {
  const types: string[] = [];
  let at = 0;
  for (const { id, type, position, box, yaw, headYaw = yaw, pitch = 0, activity } of entities) {
    const typeIndex = types.indexOf(type);
    numbers[at++] = id;
    numbers[at++] = position.x;
    numbers[at++] = position.y;
    numbers[at++] = position.z;
    numbers[at++] = yaw;
    numbers[at++] = box.width;
    numbers[at++] = box.height;
    numbers[at++] = ACTIVITIES.indexOf(activity);
    numbers[at++] = typeIndex < 0 ? types.push(type) - 1 : typeIndex;
    numbers[at++] = headYaw;
    numbers[at++] = pitch;
  }
  return { numbers: numbers.subarray(0, at), types };
}

/** Shared memory for a snapshot of this many entities, with some to spare: `current` if that will do. */
export function roomFor(entities: number, current?: Float64Array): Float64Array {
  if (current !== undefined && current.length >= entities * STRIDE) return current;
  return new Float64Array(new SharedArrayBuffer(2 * entities * STRIDE * Float64Array.BYTES_PER_ELEMENT));
}

export function entitiesOf({ numbers, types }: Snapshot): LiveEntity[] {
  return Array.from({ length: numbers.length / STRIDE }, (_, index) => {
    const at = index * STRIDE;
    return {
      id: numbers[at]!,
      position: { x: numbers[at + 1]!, y: numbers[at + 2]!, z: numbers[at + 3]! },
      yaw: numbers[at + 4]!,
      box: { width: numbers[at + 5]!, height: numbers[at + 6]! },
      activity: ACTIVITIES[numbers[at + 7]!]!,
      type: types[numbers[at + 8]!]!,
      headYaw: numbers[at + 9]!,
      pitch: numbers[at + 10]!,
    };
  });
}

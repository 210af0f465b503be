import type { StateMessage } from './server-messages';
import { ACTIVITIES, type Activity, type EntityView, type Point } from './views';

/*
 * A `state` message as one binary frame, little-endian:
 *
 *   header   u8 format, u8 paused, u16 zero, u32 count, f64 tick, i32 origin x, y, z           28 bytes
 *   entity   u32 id, f32 x, y, z from the origin, u8 yaw in 256ths of a turn, u8 activity,
 *            u16 type, u16 width and u16 height in hundredths of a block                       24 bytes each
 *            in format 2, then u8 head yaw and u8 pitch in 256ths of a turn                    26 bytes each
 *   trailer  the type names, as a JSON array in UTF-8
 *
 * The origin keeps positions precise far from the middle of the world, where 32 bits alone would not.
 */
const PLAIN = 1;
const WITH_HEADS = 2;
const HEADER_BYTES = 28;
const ENTITY_BYTES: Readonly<Record<number, number>> = { [PLAIN]: 24, [WITH_HEADS]: 26 };
const RADIANS_PER_STEP = (2 * Math.PI) / 256;

/** An entity as a game holds it, so that encoding copies nothing first. */
export interface LiveEntity {
  readonly id: number;
  readonly type: string;
  readonly position: Point;
  readonly box: { readonly width: number; readonly height: number };
  /** Radians: the entity faces (-sin yaw, cos yaw) in x and z. */
  readonly yaw: number;
  /** Default: it looks straight ahead. */
  readonly headYaw?: number;
  readonly pitch?: number;
  readonly activity: Activity;
}

export function encodeCompactState(
  tick: number,
  paused: boolean,
  entities: readonly LiveEntity[],
  heads = false,
): Uint8Array {
  const format = heads ? WITH_HEADS : PLAIN;
  const stride = ENTITY_BYTES[format]!;
  const types: string[] = [];
  for (const { type } of entities) if (!types.includes(type)) types.push(type);
  const trailer = new TextEncoder().encode(JSON.stringify(types));
  const bytes = new Uint8Array(HEADER_BYTES + entities.length * stride + trailer.length);
  const view = new DataView(bytes.buffer);

  const first = entities[0]?.position ?? { x: 0, y: 0, z: 0 };
  const [originX, originY, originZ] = [first.x | 0, first.y | 0, first.z | 0];
  view.setUint8(0, format);
  view.setUint8(1, paused ? 1 : 0);
  view.setUint32(4, entities.length, true);
  view.setFloat64(8, tick, true);
  view.setInt32(16, originX, true);
  view.setInt32(20, originY, true);
  view.setInt32(24, originZ, true);

  let at = HEADER_BYTES;
  for (const { id, type, position, box, yaw, headYaw = yaw, pitch = 0, activity } of entities) {
    view.setUint32(at, id, true);
    view.setFloat32(at + 4, position.x - originX, true);
    view.setFloat32(at + 8, position.y - originY, true);
    view.setFloat32(at + 12, position.z - originZ, true);
    view.setUint8(at + 16, Math.round(yaw / RADIANS_PER_STEP));
    view.setUint8(at + 17, ACTIVITIES.indexOf(activity));
    view.setUint16(at + 18, types.indexOf(type), true);
    view.setUint16(at + 20, Math.round(box.width * 100), true);
    view.setUint16(at + 22, Math.round(box.height * 100), true);
    if (heads) {
      view.setUint8(at + 24, Math.round(headYaw / RADIANS_PER_STEP));
      view.setUint8(at + 25, Math.round(pitch / RADIANS_PER_STEP));
    }
    at += stride;
  }
  bytes.set(trailer, at);
  return bytes;
}

export function decodeCompactState(bytes: Uint8Array): StateMessage {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const format = view.getUint8(0);
  const stride = ENTITY_BYTES[format];
  if (stride === undefined) throw new RangeError(`Unknown binary format ${format}`);
  const angleAt = (at: number): number => view.getInt8(at) * RADIANS_PER_STEP;
  const end = HEADER_BYTES + view.getUint32(4, true) * stride;
  const types: string[] = JSON.parse(new TextDecoder().decode(bytes.subarray(end)));
  const [originX, originY, originZ] = [view.getInt32(16, true), view.getInt32(20, true), view.getInt32(24, true)];

  const entities: EntityView[] = [];
  for (let at = HEADER_BYTES; at < end; at += stride) {
    entities.push({
      id: view.getUint32(at, true),
      type: types[view.getUint16(at + 18, true)]!,
      x: originX + view.getFloat32(at + 4, true),
      y: originY + view.getFloat32(at + 8, true),
      z: originZ + view.getFloat32(at + 12, true),
      yaw: angleAt(at + 16),
      ...(format === WITH_HEADS && { headYaw: angleAt(at + 24), pitch: angleAt(at + 25) }),
      activity: ACTIVITIES[view.getUint8(at + 17)] ?? 'idle',
      width: view.getUint16(at + 20, true) / 100,
      height: view.getUint16(at + 22, true) / 100,
    });
  }
  return { type: 'state', tick: view.getFloat64(8, true), paused: view.getUint8(1) === 1, entities };
}

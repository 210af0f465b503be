// A saved level, version 1. Every later release must open it.
import * as z from 'zod';

export const VERSION = 1;

const point = z.object({ x: z.number(), y: z.number(), z: z.number() });
const id = z.union([z.number(), z.string()]);
const ticks = z.int().min(0);
/** One of the level's mobs, or one of the host's entities. */
const reference = z.union([z.strictObject({ mob: id }), z.strictObject({ entity: id })]);

const savedMob = z.object({
  id,
  type: z.string(),
  preset: z.string(),
  brain: z.string().nullable(),
  /** Whether that is the host's brain, which may have kept the name of a ready one that it was spread from. */
  hasOwnBrain: z.boolean(),
  position: point,
  velocity: point,
  onGround: z.boolean(),
  fallDistance: z.number().min(0),
  air: z.number(),
  yaw: z.number(),
  headYaw: z.number(),
  pitch: z.number(),
  health: z.number().min(0),
  maxHealth: z.number().min(0),
  attackDamage: z.number().min(0),
  followRange: z.number().min(0),
  speed: z.number(),
  scale: z.number(),
  /** The ticks left in which other mobs' blows do nothing. */
  immuneTicks: ticks,
  /** The options that it was spawned with. The body and the controller check them. */
  body: z.record(z.string(), z.json()),
  controller: z.record(z.string(), z.json()),
  /** The controller's goal, if a trip is under way. */
  trip: z.json(),
  pace: z.number(),
  mind: z.object({ age: ticks, random: z.int(), cooldowns: z.record(z.string(), ticks) }).nullable(),
  /** What its target sensor keeps. The last two are ticks of the level. */
  sensor: z.object({ isAssigned: z.boolean(), ticksUntilScan: z.int(), seenTick: z.int(), nearBy: z.int() }).nullable(),
  /** The blackboard's entities, such as `target`, by the names of their keys. */
  entities: z.record(z.string(), reference),
  /** The rest of the blackboard. Keys that Mobwise does not know may hold any JSON. */
  memory: z
    .object({
      target_visible: z.boolean(),
      last_known_target_pos: point,
      last_seen_pos: point,
      last_seen_velocity: point,
      last_seen_tick: z.number(),
      heard_noise: z.boolean(),
      destination: point,
      patrol_post: ticks,
      door: point,
      door_ticks: ticks,
      home: point,
      bed: point,
      bell: point,
      fuse: ticks,
      target: z.never(),
      last_seen_target: z.never(),
      owner: z.never(),
      attacker: z.never(),
    })
    .partial()
    .catchall(z.json()),
});

const savedLevel = z.object({
  version: z.literal(VERSION),
  seed: z.int(),
  age: ticks,
  timeOfDay: z.number(),
  hasSky: z.boolean(),
  lastId: ticks,
  mobs: z.array(savedMob),
  /** Shots in flight from one mob at another. */
  shots: z.array(z.object({ attacker: id, victim: id, from: point, to: point, landsAt: ticks })),
});

export type Reference = z.infer<typeof reference>;
export type SavedMob = z.infer<typeof savedMob>;
export type SavedLevel = z.infer<typeof savedLevel>;

/** What `MobLevel.toJSON` returns. Store it whole, and rely on no other field than its version. */
export interface LevelJSON {
  readonly version: number;
  readonly [field: string]: unknown;
}

export function damaged(field: string, fault: string, cause?: unknown): Error {
  return new RangeError(`The saved level cannot be opened. ${field}: ${fault}`, { cause });
}

export function parseLevel(json: unknown): SavedLevel {
  const version = (json as LevelJSON | null | undefined)?.version;
  if (typeof version === 'number' && version > VERSION) {
    throw damaged('version', `${version} is newer than this release of Mobwise, which reads up to ${VERSION}`);
  }
  const { data, error } = savedLevel.safeParse(json);
  if (error === undefined) return data;
  const { path, message } = error.issues[0]!;
  throw damaged(z.core.toDotPath(path) || 'document', message);
}

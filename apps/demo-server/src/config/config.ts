import { NavigationMode, type Point } from '@mobwise/world-core';
import { z } from 'zod';
import type { MobType } from '../core/mob-type';
import { UserError } from '../errors';
import { builtInMob, deriveMob, GUARD, SHOWCASE_MOBS } from './mob-types';

export const MAX_GUARDS = 10_000;
const MAX_POSTS_IN_PATROL = 64;

const name = z.string().min(1).max(64);
const coordinate = z.number().min(-30_000_000).max(30_000_000);
const point = z.union(
  [z.tuple([coordinate, coordinate, coordinate]), z.strictObject({ x: coordinate, y: coordinate, z: coordinate })],
  {
    error: 'expected three numbers within ±30,000,000, as [x, y, z] or { "x", "y", "z" }',
  },
);

const mob = z
  .strictObject({
    like: name,
    width: z.number().min(0.1).max(4),
    height: z.number().min(0.1).max(4),
    speed: z.number().min(0.02).max(0.6),
    mode: z.enum(NavigationMode),
    sight: z.number().min(0).max(64),
    openDoors: z.boolean(),
    climb: z.boolean(),
    jumpGap: z.int().min(0).max(3),
  })
  .partial();

const squad = z.strictObject({
  name: name.optional(),
  mob: name.default('guard'),
  count: z.int().min(1).max(MAX_GUARDS).default(1),
  posts: z.array(name).min(2).max(MAX_POSTS_IN_PATROL).optional(),
});

const schema = z.strictObject({
  version: z
    .literal(1, { error: ({ input }) => `is ${JSON.stringify(input)}, and this release reads version 1` })
    .optional(),
  mobs: z.record(name, mob).default({}),
  posts: z.record(name, point).default({}),
  guards: z.array(squad).optional(),
});

/** A config as it is written. */
export type ConfigFile = z.input<typeof schema>;

export interface NamedPost {
  /** Where the config gives it, for error messages: `posts.gate`. */
  readonly field: string;
  readonly at: Point;
}

/** Guards of one kind who share a patrol. */
export interface Squad {
  readonly field: string;
  readonly name: string | undefined;
  readonly mob: MobType;
  readonly count: number;
  /** Undefined if the server is to find posts for them. */
  readonly posts: readonly NamedPost[] | undefined;
}

/** A config with its defaults filled in and its names resolved. */
export interface Config {
  readonly mobs: ReadonlyMap<string, MobType>;
  /** Undefined if the config leaves the guards to the server. */
  readonly squads: readonly Squad[] | undefined;
}

function postNamed(posts: ReadonlyMap<string, NamedPost>, key: string, field: string): NamedPost {
  const post = posts.get(key);
  if (post === undefined) throw new UserError(`${field}: "posts" has none called ${JSON.stringify(key)}`);
  return post;
}

function mobNamed(mobs: ReadonlyMap<string, MobType>, key: string, field: string): MobType {
  const found = mobs.get(key) ?? builtInMob(key);
  if (found !== undefined) return found;
  throw new UserError(`${field}: ${JSON.stringify(key)} is neither a vanilla mob nor defined under "mobs"`);
}

function validate(input: unknown): z.output<typeof schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const issue = result.error.issues[0]!;
  if (issue.code === 'unrecognized_keys') {
    throw new UserError(`${z.core.toDotPath([...issue.path, issue.keys[0]!])}: there is no such field`);
  }
  throw new UserError(`${z.core.toDotPath(issue.path) || 'the top level'}: ${issue.message}`);
}

/** Checks a parsed config. The `UserError` for a bad one starts with the field at fault. */
export function resolveConfig(input: unknown): Config {
  const file = validate(input);
  const mobs = new Map(SHOWCASE_MOBS.map((type) => [type.name, type]));
  for (const [key, { like, ...traits }] of Object.entries(file.mobs)) {
    const field = z.core.toDotPath(['mobs', key, 'like']);
    const base = like === undefined ? (builtInMob(key) ?? GUARD) : mobNamed(mobs, like, field);
    mobs.set(key, deriveMob(key, base, traits));
  }

  const posts = new Map<string, NamedPost>();
  for (const [key, given] of Object.entries(file.posts)) {
    const at = Array.isArray(given) ? { x: given[0], y: given[1], z: given[2] } : given;
    posts.set(key, { field: z.core.toDotPath(['posts', key]), at });
  }
  if (file.guards === undefined) {
    if (posts.size > 0) throw new UserError('guards: is missing, so nobody would walk these posts');
    return { mobs, squads: undefined };
  }

  const squads = file.guards.map(({ name, mob, count, posts: names }, index): Squad => {
    const field = `guards[${index}]`;
    const patrol = names?.map((post, place) => postNamed(posts, post, `${field}.posts[${place}]`));
    return { field, name, count, mob: mobNamed(mobs, mob, `${field}.mob`), posts: patrol };
  });
  const total = squads.reduce((sum, { count }) => sum + count, 0);
  if (total > MAX_GUARDS) throw new UserError(`guards: the counts add up to ${total}; the limit is ${MAX_GUARDS}`);
  return { mobs, squads };
}

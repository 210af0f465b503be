import { NavigationPlan, type PathNode } from '@mobwise/nav-core';
import { boxCollides, type Point } from '@mobwise/world-core';
import type { NamedPost, Squad } from '../config/config';
import { explainResult } from '../core/explain-stop';
import type { Instance } from '../core/instance';
import type { MobType } from '../core/mob-type';
import { UserError } from '../errors';
import type { Random } from '../random';
import { Guard, type Patrol } from './guard';
import type { PatrolRoutes } from './patrol-routes';
import { Survey } from './survey';

export const DEFAULT_GUARDS = 16;
/** A small watch has room to be told apart, and a large one takes as much ground as keeps it about as thick. */
const POSTS = { least: 20, perGuard: 0.5 };
const GUARDS_PER_PATROL = 4;
/** A district is 64 blocks square. */
const DISTRICT_SHIFT = 6;

/** Keeps the squads' order but deals guards out one at a time, so that a smaller watch still has some of each. */
export function resize(squads: readonly Squad[], total: number, extra: MobType): Squad[] {
  const counts = squads.map(() => 0);
  let left = total;
  for (let round = 0; left > 0 && squads.some(({ count }) => count > round); round++) {
    for (const [index, { count }] of squads.entries()) {
      if (count <= round || left === 0) continue;
      counts[index]!++;
      left--;
    }
  }
  const rest: Squad = { field: '--guards', name: undefined, mob: extra, count: left, posts: undefined };
  return [...squads.map((squad, index) => ({ ...squad, count: counts[index]! })), rest].filter(
    ({ count }) => count > 0,
  );
}

/**
 * Brings together the rounds that start in one district. Guards tick in the order of their posting, and one that
 * follows its neighbour finds their ground already in the processor's cache.
 */
function byDistrict(rounds: readonly Point[][]): Point[][] {
  const districts = new Map<string, Point[][]>();
  for (const round of rounds) {
    const key = `${round[0]!.x >> DISTRICT_SHIFT},${round[0]!.z >> DISTRICT_SHIFT}`;
    districts.set(key, [...(districts.get(key) ?? []), round]);
  }
  return [...districts.values()].flat();
}

/** Puts guards on patrol: on the posts that a config names, or on posts that a survey finds. */
export class Roster {
  /** Every post that someone walks, once each. */
  readonly posts: Map<string, Point> = new Map();

  constructor(
    private readonly instance: Instance,
    private readonly routes: PatrolRoutes,
    private readonly home: Point,
    private readonly random: Random,
  ) {}

  survey(kind: MobType, guards = 0): Survey {
    return new Survey(this.instance.world, this.home, kind, POSTS.least + Math.ceil(guards * POSTS.perGuard));
  }

  /** Throws a `UserError` that names the field if the squad's patrol cannot be walked. */
  enlist(squad: Squad): void {
    const patrols = squad.posts ? [this.givenPatrol(squad, squad.posts)] : this.foundPatrols(squad);
    for (const [index, patrol] of patrols.entries()) {
      const share = Math.ceil((squad.count - index) / patrols.length);
      for (let rank = 0; rank < share; rank++)
        this.spawn(squad, patrol, rank / share, index + rank * patrols.length + 1);
      for (const post of patrol.posts) this.posts.set(`${post.x},${post.y},${post.z}`, post);
    }
  }

  private patrolOf(kind: MobType, posts: readonly Point[]): Patrol {
    return { posts, legs: posts.map((post, index) => this.routes.leg(kind, post, posts[(index + 1) % posts.length]!)) };
  }

  private givenPatrol({ field, mob }: Squad, given: readonly NamedPost[]): Patrol {
    const outside = given.find(({ at }) => !this.instance.world.isLoaded(at));
    if (outside)
      throw new UserError(`${outside.field}: lies outside the chunks that are loaded (see --at and --radius)`);

    const { legs } = this.patrolOf(
      mob,
      given.map(({ at }) => at),
    );
    for (const [index, { original }] of legs.entries()) {
      if (original.found) continue;
      const [from, to] = [given[index]!.field, given[(index + 1) % given.length]!.field];
      throw new UserError(`${field}.posts: a ${mob.name} cannot get from ${from} to ${to}. ${explainResult(original)}`);
    }
    // The search has settled each post onto its floor.
    return this.patrolOf(
      mob,
      legs.map(({ original }) => original.start!),
    );
  }

  private foundPatrols({ field, mob, count }: Squad): Patrol[] {
    const survey = this.survey(mob, count);
    const { posts } = survey;
    const wanted = Math.min(count, Math.max(posts.length, Math.ceil(count / GUARDS_PER_PATROL)));
    const rounds = (step: number): Point[][] =>
      Array.from({ length: Math.ceil(posts.length / step) }, (_, index) => posts[Math.floor(index * step)]!)
        .map((post) => survey.patrolFrom(post, this.random))
        .filter((round) => round !== undefined);
    // Spread evenly over the posts; but if those few are all cut off, any will do.
    let found = rounds(Math.max(posts.length, 1) / wanted);
    if (found.length === 0) found = rounds(1);
    if (found.length === 0)
      throw new UserError(`${field}: found nowhere for a ${mob.name} to patrol; list its posts in a config`);
    return byDistrict(found.slice(0, count)).map((round) => this.patrolOf(mob, round));
  }

  /** `progress` is how far round its patrol the guard starts, from 0 to 1, so that those who share one are spread out. */
  private spawn({ name = 'Guard', mob, count }: Squad, patrol: Patrol, progress: number, number: number): void {
    const { legs } = patrol;
    const along = (progress * legs.length + this.random.next() / 2) % legs.length;
    const leg = Math.floor(along);
    const { request, original } = legs[leg]!;
    const passed = original.nodes.slice(0, Math.floor((along - leg) * original.nodes.length) + 1);
    // Not in a doorway, whose door is still shut, nor half-way up a ladder.
    const isClear = (node: PathNode): boolean =>
      node.movement !== 'CLIMB' && !boxCollides(request.world, node, request.box);
    const nodes = original.nodes.slice(Math.max(0, passed.findLastIndex(isClear)));
    const guard = new Guard(this.instance, {
      name: count === 1 ? name : `${name} ${number}`,
      kind: mob,
      position: nodes[0]!,
      patrol,
      firstPost: (leg + 1) % legs.length,
      routes: this.routes,
      yaw: this.random.next() * 2 * Math.PI,
    });
    // The rest of the leg, so that it walks from the first tick, however many others are waiting for a route.
    this.instance.spawn(guard).controller.follow(NavigationPlan.from(request, { ...original, nodes, visited: 0 }));
  }
}

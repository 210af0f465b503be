import { Body } from '@mobwise/mob-physics';
import { EntityPathfinder, mobPreset } from '@mobwise/nav-core';
import type { NavigationController, NavigationSystem } from '@mobwise/nav-system';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import { Places } from '../walk/places';

export interface Walker {
  readonly body: Body;
  readonly controller: NavigationController;
}

export const MOB = mobPreset('player');
const POSTS = 300;
/** In blocks from the hub, so the longest trips take more than one search. */
const RANGE = 45;

/** Places that can be reached from the hub and back before any edit, so that a trip which fails is the mob's fault. */
export function findPosts(world: VoxelWorld, centre: Point, random: () => number): Point[] {
  const places = new Places(world, random);
  const pathfinder = new EntityPathfinder();
  const leads = (start: Point, goal: Point): boolean =>
    pathfinder.findPath({ world, start, goal, ...MOB, limits: { maxPathLength: 96 } }).found;
  const hub = places.near(centre, 0, 4, MOB.box, false) ?? centre;
  const posts: Point[] = [];
  for (let draws = 0; posts.length < POSTS; draws++) {
    if (draws > 20 * POSTS) throw new Error(`Too little can be reached from ${JSON.stringify(hub)}`);
    const post = places.near(hub, 3, RANGE, MOB.box, false);
    if (post !== undefined && leads(hub, post) && leads(post, hub)) posts.push(post);
  }
  return posts;
}

export function spawnWalker(world: VoxelWorld, navigation: NavigationSystem, position: Point): Walker {
  const body = new Body({ world, position, box: MOB.box });
  return { body, controller: navigation.controller(body, { capabilities: MOB.capabilities, closeDoors: true }) };
}

import { Body, setDoor } from '@mobwise/mob-physics';
import { type DigOptions, type Goal, Goals, mobPreset, type Terraform } from '@mobwise/nav-core';
import type { NavigationSystem } from '@mobwise/nav-system';
import { type Point, raycast, type SeededRandom, type Tool } from '@mobwise/world-core';
import type { Problem, ProblemKind } from './problems';
import { Referee } from './referee';
import { cellOf, keyOf, plus, type Site, UP } from './site';

const { box, profile, capabilities } = mobPreset('player');
export const PLAYER = {
  box,
  profile,
  capabilities: { ...capabilities, openDoors: false },
  limits: { maxPathLength: 128 },
};

const toolsOf = (grade: string): string[] => ['pickaxe', 'shovel', 'axe'].map((kind) => `${grade}_${kind}`);
export const IRON_TOOLS: readonly string[] = toolsOf('iron');
const KITS: readonly (readonly Tool[])[] = [
  [],
  toolsOf('wooden'),
  toolsOf('stone'),
  IRON_TOOLS,
  IRON_TOOLS,
  toolsOf('diamond').map((name) => ({ name, efficiency: 4 })),
];
const MAX_LATENCY = 8;
const REFUSAL_RATE = 0.03;
const MAX_TICKS = 40_000;

export interface Trip {
  readonly kind: ProblemKind | 'back';
  /** Whether its first search was FOUND. */
  readonly found: boolean;
  readonly fault: string | undefined;
  readonly edits: number;
  readonly refusals: number;
  /** Searches after the first that no refusal called for. */
  readonly replans: number;
  readonly end: Point;
}

/** A third of the trips only dig, and of those that are not for ore a third only place. */
function drawKit(kind: ProblemKind, random: SeededRandom, digOptions: DigOptions): Terraform {
  const dig = { tools: random.pick(KITS), ...digOptions };
  const place = { count: random.int(24, 64) };
  return random.pick([{ dig }, { dig, place }, kind === 'ore' ? { dig, place } : { place }]);
}

/** Whether a mob has arrived, by the benchmark's own rule: it is by the point, or has the ore in view. */
function hasArrived(site: Site, position: Point, target: Point, bySight: boolean): boolean {
  const distance = Math.hypot(position.x - target.x, position.y - target.y, position.z - target.z);
  if (!bySight) return distance <= 1.8;
  const steps = [-0.49, 0, 0.49];
  const spots = steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => plus(target, { x, y: y + 0.5, z }))));
  const hits = spots.map((spot) => raycast(site.world, plus(position, UP, 1.62), spot));
  return hits.some((hit) => hit !== undefined && hit.distance <= 4.6 && keyOf(hit.block) === keyOf(cellOf(target)));
}

/** Sends a player after one problem's goal under the referee. From ore it also comes back, through what it has dug. */
export function makeTrips(
  site: Site,
  navigation: NavigationSystem,
  random: SeededRandom,
  kind: ProblemKind,
  { start, goal: target }: Problem,
  digOptions: DigOptions = {},
): Trip[] {
  const { world } = site;
  const terraform = drawKit(kind, random, digOptions);
  const latency = random.int(0, MAX_LATENCY);
  // In a pit one block wide, a mob that cannot dig has no way round a refusal.
  const refusalRate = kind === 'pit' && terraform.dig === undefined ? 0 : REFUSAL_RATE;

  const travel = (name: Trip['kind'], from: Point, to: Point, bySight: boolean): Trip => {
    const referee = new Referee(site, random, { latency, refusalRate, goal: to }, terraform.place?.count ?? 0);
    const { onDig, onPlace } = referee;
    const onDoor = (cell: Point, open: boolean): boolean => setDoor(world, cell, open);
    const body = new Body({ world, position: from, box, onDig, onPlace, onDoor });
    const { box: _, ...options } = PLAYER;
    const controller = navigation.controller(body, { ...options, terraform });
    let found: boolean | undefined;
    let replans = 0;
    controller.on('route', ({ status }) => {
      found ??= status === 'FOUND';
    });
    controller.on('replan', ({ reason }) => {
      if (reason !== 'NEW_TARGET' && reason !== 'EDIT_REFUSED') replans++;
    });
    const goal: Goal = bySight ? Goals.sight(to) : to;
    referee.body = body;
    controller.moveTo(goal);
    for (let tick = 0; tick < MAX_TICKS && controller.active && found !== false && !referee.fault; tick++) {
      controller.tick();
      body.tick();
      referee.tick();
    }
    const { state, reason } = controller;
    controller.close();
    const arrived = state === 'COMPLETED' && hasArrived(site, body.position, to, bySight);
    const fault = referee.fault ?? (arrived ? undefined : `${state} (${reason}) at ${keyOf(cellOf(body.position))}`);
    const { edits, refusals } = referee;
    return { kind: name, found: found ?? true, fault, edits, refusals, replans, end: { ...body.position } };
  };

  const there = travel(kind, start, target, kind === 'ore' && random.chance(0.5));
  return kind === 'ore' && there.fault === undefined ? [there, travel('back', there.end, start, false)] : [there];
}

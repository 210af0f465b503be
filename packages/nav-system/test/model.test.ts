import { isDeepStrictEqual } from 'node:util';
import { Body, setDoor } from '@mobwise/mob-physics';
import { Goals, Influences } from '@mobwise/nav-core';
import { NavigationSystem } from '@mobwise/nav-system';
import { expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { at, doorAt, HUMANOID, pen, searchesDone, yardWith } from './support/stage';

const ENDINGS = {
  completed: 'COMPLETED',
  partial: 'PARTIAL',
  stuck: 'STUCK',
  failed: 'FAILED',
  cancelled: 'CANCELLED',
};
const EVENTS = ['replan', 'route', 'shed', 'targetUnreachable', ...Object.keys(ENDINGS)];

/** Points in one block are one goal. */
const blockOf = (goal) => (goal?.y === undefined ? goal : [goal.x, goal.y, goal.z].map(Math.floor));

class ListenerBug extends Error {}

function tolerate(call) {
  try {
    call();
  } catch (error) {
    if (!(error instanceof ListenerBug)) throw error;
  }
}

/** One controller, and what the manual says that it must do, worked out from the calls and the events alone. */
class Modelled {
  readonly events = [];
  /** Every `goto`, with the outcomes that it has resolved to. */
  readonly trips = [];
  closed = false;
  /** Whether its other listeners throw and call the controller. */
  unruly = true;
  readonly controller;

  constructor(
    readonly body,
    navigation,
    readonly random,
  ) {
    this.controller = navigation.controller(body, {
      capabilities: { openDoors: true },
      maxDetour: 48,
      limits: { maxPathLength: 24 },
    });
    for (const type of EVENTS) {
      // This one is ahead of the recorder, so that an error which lost an event would show in the counts.
      this.controller.on(type, () => this.misbehave());
      this.controller.on(type, (event) => this.events.push({ type, ...event }));
    }
  }

  misbehave() {
    const roll = this.unruly ? this.random.next() : 1;
    if (roll < 0.1) throw new ListenerBug();
    if (roll < 0.2) this.act();
  }

  place() {
    return at(this.random.int(-20, 20) + 0.5, 1, this.random.int(-12, 12) + 0.5);
  }

  goal() {
    const near = at(this.body.position.x + this.random.int(-2, 2), 1, this.body.position.z);
    const [sealed, invalid] = [at(-15.5, 1, 15.5), at(Number.NaN, 1, 0)];
    return this.random.pick([near, near, this.place(), this.place(), Goals.near(this.place(), 3), sealed, invalid]);
  }

  goto(signal) {
    const trip = { outcomes: [], eventsBefore: this.events.length, wasClosed: this.closed };
    const goal = this.goal();
    // A mob that is asked again for the goal that it is blocked from gets the answer that it already has.
    trip.standing = isDeepStrictEqual(blockOf(goal), blockOf(this.controller.goal))
      ? this.controller.reason
      : undefined;
    this.trips.push(trip);
    this.controller.goto(goal, { signal }).then((outcome) => trip.outcomes.push(outcome));
  }

  /** One random call, with what must hold straight after it. */
  act() {
    const { controller, random } = this;
    const roll = random.next();
    if (roll < 0.35) controller.moveTo(this.goal());
    else if (roll < 0.6) this.goto();
    else if (roll < 0.68) {
      this.abort = new AbortController();
      this.goto(this.abort.signal);
    } else if (roll < 0.74) this.abort?.abort();
    else if (roll < 0.82) controller.replan();
    else if (roll < 0.9) {
      const before = [controller.route, controller.goal];
      controller.configure({
        influences: random.pick([[], [Influences.fear([this.place()], { radius: 3, maxPenalty: 4 })]]),
        keepApart: random.next() < 0.5,
      });
      expect([controller.route, controller.goal]).toEqual(before);
    } else if (roll < 0.99) controller.cancel();
    else {
      this.closed = true;
      controller.close();
    }
  }

  checkState() {
    const { state, active, reason, route, routeIndex, goal, targetUnreachable } = this.controller;
    const summary = { state, active, hasReason: reason !== undefined, hasRoute: routeIndex < route.length };
    const resting = { active: false, hasRoute: false };
    expect([
      { state: 'IDLE', ...resting, hasReason: false },
      { state: 'COMPUTING', active: true, hasReason: false, hasRoute: false },
      { state: 'FOLLOWING', active: true, hasReason: false, hasRoute: true },
      { state: 'PARTIAL', active: true, hasReason: false, hasRoute: summary.hasRoute || !targetUnreachable },
      ...Object.values(ENDINGS).map((ending) => ({ state: ending, ...resting, hasReason: true })),
    ]).toContainEqual(summary);
    if (active) expect([this.closed, goal === undefined]).toEqual([false, false]);
  }

  checkHistory() {
    const endings = this.events.filter(({ type }) => type in ENDINGS);
    for (const { type, state } of endings) expect(state).toBe(ENDINGS[type]);
    expect(this.controller.reason).toBe(endings.at(-1)?.reason);
    // Apart from REPLACED, each outcome was also an event, after the call and for that trip alone.
    const claimed = new Set();
    for (const { outcomes, eventsBefore, wasClosed, standing } of this.trips) {
      expect(outcomes).toHaveLength(1);
      const [{ reason }] = outcomes;
      if (wasClosed) expect(reason).toBe('CLOSED');
      if (wasClosed || reason === 'REPLACED' || reason === standing) continue;
      const event = this.events
        .slice(eventsBefore)
        .find((each) => each.type in ENDINGS && each.reason === reason && !claimed.has(each));
      expect(event, reason).toBeDefined();
      claimed.add(event);
    }
  }
}

async function play(seed, parallelism) {
  const random = seeded(seed);
  const world = yardWith([6, 1, -24, 6, 3, 24, 'stone'], ...doorAt(6, 0), ...pen(-16, 15, -16, 15));
  const limits = { maximumConcurrentControllerSearches: 1, maximumDeferredControllerSearches: 2 };
  const navigation = new NavigationSystem({ parallelism, sharedFields: { minCrowd: 2 }, ...limits });
  const onDoor = (cell, open) => random.next() < 0.5 && setDoor(world, cell, open);
  const mobs = Array.from({ length: 12 }, (_, index) => {
    const body = new Body({ world, position: at(0.5, 1, index - 5.5), box: HUMANOID, onDoor });
    return new Modelled(body, navigation, random);
  });
  const tick = () => {
    for (const mob of mobs) {
      tolerate(() => mob.controller.tick());
      mob.body.tick();
    }
  };

  const farChunk = world.getChunk(1, 0);
  for (let step = 0; step < 600; step++) {
    const mob = random.pick(mobs);
    if (random.next() < 0.5) tolerate(() => mob.act());
    if (random.next() < 0.2)
      world.setBlock(at(random.int(-12, 5), 1, random.int(-12, 12)), random.pick(['air', 'oak_slab']));
    if (step % 200 === 50) world.unloadChunk(1, 0);
    if (step % 200 === 150) world.setChunk(1, 0, farChunk);
    tick();
    mob.checkState();
    // Answers come only when the loop yields, so they are late by a random number of ticks.
    if (random.next() < 0.15) await searchesDone(navigation);
  }

  // Left alone, every navigation ends.
  for (const mob of mobs) mob.unruly = false;
  for (let step = 0; step < 3000 && mobs.some(({ controller }) => controller.active); step++) {
    tick();
    if (step % 10 === 0) await searchesDone(navigation);
  }
  expect(mobs.filter(({ controller }) => controller.active)).toEqual([]);

  for (const mob of mobs) {
    mob.goto();
    mob.unruly = true;
    mob.misbehave = () => {
      throw new ListenerBug();
    };
  }
  await expect(navigation.close()).rejects.toThrow(ListenerBug);
  return { mobs, metrics: navigation.metricsSnapshot() };
}

it.each([
  [1, 0],
  [2, 0],
  [3, 1],
  [4, 1],
  [5, 1],
  [6, 2],
])('keeps promises, states, events and counters in agreement (seed %i, %i workers)', async (seed, parallelism) => {
  const { mobs, metrics } = await play(seed, parallelism);
  for (const mob of mobs) mob.checkHistory();
  const events = mobs.flatMap((mob) => mob.events);
  const count = (type, reason) =>
    events.filter((each) => each.type === type && (!reason || each.reason === reason)).length;
  expect(metrics.controllerOutcomes).toMatchObject({
    completed: count('completed'),
    stuck: count('stuck'),
    failed: count('failed'),
    cancelled: count('cancelled'),
    unreachableTargets: count('targetUnreachable'),
    gaveUp: count('partial', 'GAVE_UP'),
    chunkUnloaded: count('partial', 'CHUNK_UNLOADED'),
    doorRefused: count('stuck', 'DOOR_REFUSED'),
  });
  expect(metrics.searches).toMatchObject({ submitted: count('replan'), inFlight: 0 });
  // An answer goes unreported if its trip ends before the next tick.
  expect(metrics.searches.completed).toBeGreaterThanOrEqual(count('route'));
  expect(metrics.searches.rejected).toBeGreaterThanOrEqual(count('shed'));
  for (const type of ['completed', 'failed', 'cancelled', 'targetUnreachable'])
    expect(count(type), type).toBeGreaterThan(0);
  if (parallelism > 0) expect(Math.min(count('shed'), metrics.searches.superseded)).toBeGreaterThan(0);
});

import { Body } from '@mobwise/mob-physics';
import { Goals, PathResult } from '@mobwise/nav-core';
import type { NavigationController, NavigationSystem } from '@mobwise/nav-system';
import type { Point } from '@mobwise/world-core';
import type { Reply } from '../core/commands';
import { distance } from '../world/ground';

/** How many controllers may wait for the pool before their requests are shed. */
export const WAITING_ROOM = 2048;
/** How many more searches to ask for than there is room for. */
const EXCESS = 64;
/** A search of the maze fits within this length, in blocks. */
const LIMITS = { maxPathLength: 192 };

/** A mob that is following a route. */
interface Walker {
  readonly body: Body;
  readonly controller: NavigationController;
}

/** What became of one replan. */
interface Replan {
  sheds: number;
  /** Whether the mob was still following the same route at every shed. */
  keptRoute: boolean;
  /** The status of the route that ended the wait. Undefined if the trip ended first. */
  answer?: string;
  /** Blocks from where the mob asked to where it was answered. */
  walked: number;
}

const verdict = (holds: boolean): string => (holds ? 'yes' : 'NO');

/** Fills the pool's share for controllers, and the line that waits for it, with mobs that exist only to ask. */
function crowdOut(navigation: NavigationSystem, { world, position, box }: Body): NavigationController[] {
  const { parallelism, queueCapacity } = navigation.metricsSnapshot().queue;
  if (parallelism === 0) return [];
  return Array.from({ length: parallelism + queueCapacity + WAITING_ROOM + EXCESS }, () => {
    const controller = navigation.controller(new Body({ world, position, box }), { keepApart: false });
    // A goal that no shared field can serve.
    controller.moveTo(Goals.awayFrom(position, 8));
    controller.tick();
    return controller;
  });
}

/** Asks the walker's own controller for a new route, and follows its events until it has one or its trip ends. */
function watchReplan({ body, controller }: Walker): Promise<Replan> {
  const { route } = controller;
  const { x, y, z } = body.position;
  const replan: Replan = { sheds: 0, keptRoute: true, walked: 0 };
  return new Promise((resolve) => {
    const finish = (answer?: string): void => {
      for (const stop of subscriptions) stop();
      const keptRoute = replan.keptRoute && answer !== undefined;
      resolve({ ...replan, keptRoute, answer, walked: distance({ x, y, z }, body.position) });
    };
    const subscriptions = [
      controller.on('shed', () => {
        replan.sheds++;
        replan.keptRoute &&= controller.route === route && controller.state === 'FOLLOWING';
      }),
      controller.on('route', ({ status }) => finish(status)),
      ...(['completed', 'partial', 'stuck', 'failed', 'cancelled'] as const).map((end) =>
        controller.on(end, () => finish()),
      ),
    ];
    controller.replan();
  });
}

/** Submits more searches than the pool holds, and checks what comes back. This is how a host should treat a shed. */
async function floodPool(navigation: NavigationSystem, { world, position, box }: Body, goal: Point): Promise<string[]> {
  const before = navigation.metricsSnapshot();
  const { parallelism, queueCapacity } = before.queue;
  const flood = Array.from({ length: parallelism + queueCapacity + EXCESS }, () =>
    navigation.submit({ world, start: position, goal, box, limits: LIMITS }),
  );
  const rejected = navigation.metricsSnapshot().searches.rejected - before.searches.rejected;
  const settled = await Promise.allSettled(flood);
  const results = settled.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
  const shed = results.filter((result) => result.shed);
  const everyShed = (test: (result: PathResult) => boolean): string => verdict(shed.length > 0 && shed.every(test));
  return [
    `Submitted ${flood.length} searches at once to a pool of ${parallelism} with a queue of ${queueCapacity}.`,
    `${results.length - shed.length} were accepted and ${shed.length} were shed.`,
    `Every promise resolved, and none threw: ${verdict(results.length === flood.length)}.`,
    `Every shed is the one shared PathResult.SHED: ${everyShed((result) => result === PathResult.SHED)}.`,
    `Its route is empty: ${everyShed((result) => result.nodes.length === 0)}.`,
    `searches.rejected rose by ${rejected}, once for each: ${verdict(rejected === shed.length)}.`,
  ];
}

function describeReplan({ sheds, keptRoute, answer, walked }: Replan): string[] {
  return [
    `The walker's replan was shed, and it kept the route it had: ${verdict(sheds > 0 && keptRoute)}.`,
    answer === undefined
      ? 'Its trip ended before it had a new route.'
      : `Retried by its controller, that replan was ${answer}. The walker went on for ${walked.toFixed(1)} blocks meanwhile.`,
  ];
}

/**
 * Overloads the pool, has the walker replan, and reports each part of the overload contract. Call it within a tick,
 * before the walker's controller ticks: the pool starts to drain as soon as the event loop turns.
 */
export async function showShedding(navigation: NavigationSystem, walker: Walker, reply: Reply): Promise<void> {
  const extras = crowdOut(navigation, walker.body);
  const flood = floodPool(navigation, walker.body, walker.controller.route.at(-1)!);
  const replan = extras.length > 0 ? watchReplan(walker) : undefined;
  for (const line of await flood) reply(line);
  for (const extra of extras) extra.close();
  if (replan === undefined) {
    reply("With no workers, a controller's search runs at once, so its replan is never shed.");
    return;
  }
  const outcome = await replan;
  // The show was stopped, so there is nothing to judge.
  if (walker.controller.reason === 'CLOSED') return;
  reply(`Meanwhile ${extras.length} other mobs asked for routes, and ${WAITING_ROOM} may wait.`);
  for (const line of describeReplan(outcome)) reply(line);
}

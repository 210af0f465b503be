import type { NavigationRequest } from '@mobwise/nav-core';
import { PathResult } from '@mobwise/nav-core';
import type { Point } from '@mobwise/world-core';
import type { Reply } from '../core/commands';
import { type Mob, ROUTE_LIMITS } from '../core/mob';

/** How many more searches to submit than the pool can hold. */
const EXCESS = 64;

const verdict = (holds: boolean): string => (holds ? 'yes' : 'NO');

/**
 * Overloads the server's own pool while a mob is walking, and reports what came of it. Each "yes" is checked here and
 * now, so this is also how a host should treat a shed: as a value, to be retried, with the current route kept.
 */
export async function showShedding(walker: Mob, goal: Point, reply: Reply): Promise<void> {
  const { navigation, world } = walker.level;
  const { controller, position, box } = walker;
  const replan = (): NavigationRequest => ({ world, start: position, goal, box, limits: ROUTE_LIMITS });

  const before = navigation.metricsSnapshot();
  const { parallelism, queueCapacity } = before.queue;
  const route = controller.route;
  const flood = Array.from({ length: parallelism + queueCapacity + EXCESS }, () => navigation.submit(replan()));
  const ownReplan = navigation.submit(replan());
  const rejected = navigation.metricsSnapshot().searches.rejected - before.searches.rejected;

  const wasShed = (await ownReplan).shed;
  const keptRoute = controller.route === route && controller.state === 'FOLLOWING';
  const settled = await Promise.allSettled([...flood, ownReplan]);
  const results = settled.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
  const shed = results.filter((result) => result.shed);
  const retry = await navigation.submit(replan());

  reply(`Submitted ${settled.length} searches at once to a pool of ${parallelism} with a queue of ${queueCapacity}.`);
  reply(`${results.length - shed.length} were accepted and ${shed.length} were shed.`);
  reply(`Every promise resolved, and none threw: ${verdict(results.length === settled.length)}.`);
  reply(
    `Every shed is the one shared PathResult.SHED: ${verdict(shed.every((result) => result === PathResult.SHED))}.`,
  );
  reply(`Its route is empty: ${verdict(shed.every((result) => result.nodes.length === 0))}.`);
  reply(`searches.rejected rose by ${rejected}, once for each: ${verdict(rejected === shed.length)}.`);
  reply(`The walker's replan was shed, and it kept the route it had: ${verdict(wasShed && keptRoute)}.`);
  reply(`Retried once the queue had drained, that replan was ${retry.status}.`);
}

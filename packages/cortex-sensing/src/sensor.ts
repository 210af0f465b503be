import { requireFunction } from '@mobwise/world-core/internal';
import type { Agent } from './agent';
import type { Blackboard } from './blackboard/blackboard';

/** Refreshes what an agent knows. It keeps its state on the blackboard, so one sensor can serve any number of agents. */
export interface Sensor<A extends Agent = Agent> {
  tick(agent: A, blackboard: Blackboard): void;
}

/** One sensor that ticks these in order, so each can read what the ones before it wrote. */
export function combineSensors<A extends Agent>(...sensors: Sensor<A>[]): Sensor<A> {
  for (const [index, sensor] of sensors.entries()) requireFunction(`sensors[${index}].tick`, sensor?.tick);
  return {
    tick(agent, blackboard) {
      for (let i = 0; i < sensors.length; i++) sensors[i]!.tick(agent, blackboard);
    },
  };
}

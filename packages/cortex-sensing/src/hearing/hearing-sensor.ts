import type { Entity, Point } from '@mobwise/world-core';
import type { Agent, Level } from '../agent';
import type { Blackboard } from '../blackboard/blackboard';
import type { Sensor } from '../sensor';
import { type AlertOptions, alliesOf, hearAlert, hearNoise, listenersOf, type NoiseOptions } from './hearing';

/** A noise or an alert that an agent has yet to take in. */
type Message = { readonly tick: number } & ({ readonly noise: Point } | { readonly target: Entity });

/** An agent whose sensor has not run for this many ticks has missed the message. */
const MESSAGE_TICKS = 100;

/**
 * Carries noises and alerts to the agents that tick it. Put it before their `TargetSensor`. An agent that has a target
 * ignores both. Each agent must be the very object that its level's `entities` list.
 */
export class HearingSensor implements Sensor {
  private readonly messages = new WeakMap<Entity, Message>();

  /** Gives the agents in range a place to investigate. Walls do not stop a noise. */
  report(level: Level, position: Point, options: NoiseOptions = {}): void {
    const listeners = listenersOf(level, position, options);
    const message = { tick: level.tick, noise: { x: position.x, y: position.y, z: position.z } };
    for (const listener of listeners) {
      const waiting = this.messages.get(listener);
      // An alert matters more than a noise.
      if (waiting === undefined || 'noise' in waiting || isStale(waiting, level)) this.messages.set(listener, message);
    }
  }

  /** Assigns a target to the agent's allies in range. They do not pass the alert on. */
  alert<A extends Agent>(agent: A, target: Entity, options: AlertOptions<A> = {}): void {
    const message = { tick: agent.level.tick, target };
    for (const ally of alliesOf(agent, target, options)) this.messages.set(ally, message);
  }

  tick(agent: Agent, blackboard: Blackboard): void {
    const message = this.messages.get(agent);
    if (message === undefined) return;
    this.messages.delete(agent);
    if (isStale(message, agent.level)) return;
    if ('noise' in message) hearNoise(blackboard, message.noise, message.tick);
    else hearAlert(blackboard, message.target);
  }
}

function isStale(message: Message, level: Level): boolean {
  return level.tick - message.tick > MESSAGE_TICKS;
}

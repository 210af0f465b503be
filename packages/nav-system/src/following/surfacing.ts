import { EntityPathfinder, Goals, type PathNode } from '@mobwise/nav-core';
import { isHoldingBreath, isSubmerged } from '@mobwise/world-core/internal';
import type { ControllerSettings } from '../settings';
import type { Motor } from './motor';
import { MoveExecutor } from './move-executor';
import { PathSegment, readNode } from './path-segment';

/** Ticks for which a diver paddles without rising before it looks for air, and ticks between such searches. */
const PATIENCE = 3;
const RETRY_TICKS = 60;
/** The search runs inside the tick, so it is kept to about what one breath can swim. */
const LIMITS = { maxPathLength: 40, maxVisited: 2048, breath: Number.POSITIVE_INFINITY };

/** Takes a diver to the nearest air when it is left under a roof with no route, as by `cancel` or an edit. */
export class Surfacing {
  private readonly executor: MoveExecutor;
  private nodes: readonly PathNode[] = [];
  private index = 0;
  private ticksUntilSearch = PATIENCE;

  constructor(private readonly motor: Motor) {
    this.executor = new MoveExecutor(motor, new PathSegment());
  }

  /** Steers for one tick, and returns true, unless paddling upwards will do. */
  steer(settings: ControllerSettings): boolean {
    const { executor } = this;
    const { mob, blocks } = this.motor;
    const isStopped = this.index < this.nodes.length ? this.motor.isStill : mob.velocity.y <= 0;
    if (isStopped && isHoldingBreath(blocks, mob) && --this.ticksUntilSearch <= 0) this.search(settings);
    if (this.index >= this.nodes.length) return false;
    executor.segment.locate(mob.position);
    while (executor.move.isDone(executor, false)) {
      if (++this.index === this.nodes.length) return false;
      this.beginSegment();
    }
    executor.advance(false);
    return true;
  }

  private search({ mode, profile, capabilities }: ControllerSettings): void {
    const { mob, blocks } = this.motor;
    const { world, box, position: start } = mob;
    const goal = Goals.custom({
      estimate: () => 0,
      reached: ({ x, y, z }) => !isSubmerged(blocks, Math.floor(x), y, Math.floor(z), box.height),
    });
    // It has no interactions here, so it takes no way that needs a door moved.
    const unaided = { ...capabilities, openDoors: false, openGates: false, openTrapdoors: false };
    const result = new EntityPathfinder().findPath({
      world,
      start,
      goal,
      box,
      mode,
      profile,
      capabilities: unaided,
      limits: LIMITS,
    });
    this.ticksUntilSearch = RETRY_TICKS;
    this.nodes = result.found && result.nodes.length > 1 ? result.nodes : [];
    this.index = 1;
    if (this.nodes.length > 0) this.beginSegment();
  }

  private beginSegment(): void {
    const { executor, nodes, index } = this;
    executor.finishSegment();
    executor.lingerTicks = 0;
    readNode(executor.segment.from, nodes[index - 1]!);
    executor.aimAt(nodes[index]!, nodes[index + 1], true);
  }
}

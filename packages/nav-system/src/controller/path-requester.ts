import type { GroundCapabilities, PathResult, Terraform } from '@mobwise/nav-core';
import type { MobSpec } from '@mobwise/world-core';
import { WALKING_SPEED } from '@mobwise/world-core/internal';
import type { PathFollower } from '../following/path-follower';
import type { PathRequestSlot } from '../requests/path-request-slot';
import type { ControllerSettings } from '../settings';
import { type EventQueue, replanEvent, shedEvent } from './events';
import type { LongRangeStrategy } from './long-range/long-range-strategy';
import { PartialPathChainer } from './long-range/partial-path-chainer';
import { ReplanPolicy } from './replan-policy';
import type { StuckRecovery } from './stuck-recovery';
import type { Target } from './target';

/**
 * Tells the planner how fast a mob that jumps gaps is now. Each speed needs a graph of its own, so a body that is at
 * least as fast as a player is planned for as a player.
 */
function withSpeedOf({ speed, speedAttribute }: MobSpec, capabilities: GroundCapabilities): GroundCapabilities {
  if (capabilities.jumpGap === 0) return capabilities;
  if (speedAttribute !== undefined) return { ...capabilities, speedAttribute };
  return speed < WALKING_SPEED ? { ...capabilities, speed } : capabilities;
}

/** Writes a mob's requests, and puts them in its slot when the policy allows. A shed goes no further than here. */
export class PathRequester {
  readonly policy: ReplanPolicy;
  readonly longRange: LongRangeStrategy;

  constructor(
    private readonly slot: PathRequestSlot,
    private settings: ControllerSettings,
    private readonly follower: PathFollower,
    private readonly target: Target,
    private readonly recovery: StuckRecovery,
    private readonly events: EventQueue,
  ) {
    this.policy = new ReplanPolicy(this.slot, follower, target);
    this.longRange = new PartialPathChainer(settings, follower.motor.blocks, follower.motor.mob.box);
  }

  configure(settings: ControllerSettings): void {
    this.settings = settings;
    this.longRange.configure(settings);
  }

  /** Sends the search that is wanted, if its time has come. Returns whether it did. */
  sendIfDue(now: number): boolean {
    const { slot } = this;
    if (slot.pendingReason === undefined || !this.policy.isTimeToSend(now)) return false;
    const urgent = !this.follower.hasRoute;
    this.events.add('replan', replanEvent(slot.pendingReason));
    if (!slot.shedIfFull(this.target.goal!, urgent)) this.send(now, urgent);
    return true;
  }

  /** The answer to the last search, once, if it has come and the mob can use it. A search that was shed is retried. */
  takeAnswer(now: number): PathResult | undefined {
    const { slot, policy } = this;
    if (!slot.hasAnswer || !policy.canUseAnswer()) return undefined;
    const answer = slot.take();
    if (!answer.shed) {
      policy.noteAnswer(now);
      return answer;
    }
    const delay = policy.shedDelay(now);
    slot.retry(now + delay);
    this.events.add('shed', shedEvent(delay));
    return undefined;
  }

  /** The mob's options, less the blocks that it has used and the cells that its host has refused. */
  private get terraform(): Terraform | undefined {
    if (this.settings.terraform === undefined) return undefined;
    const { dig, place } = this.settings.terraform;
    const { refusedEdits } = this.recovery;
    const count = this.follower.interactions.editor!.blocksLeft;
    return {
      dig: dig && { ...dig, protect: [...(dig.protect ?? []), ...refusedEdits] },
      place: place && { ...place, count, protect: [...(place.protect ?? []), ...refusedEdits] },
    };
  }

  private send(now: number, urgent: boolean): void {
    const { slot, target, recovery, settings } = this;
    const { mob, blocks } = this.follower.motor;
    const { world, box, position } = mob;
    const { mode, profile } = settings;
    recovery.forgetIfOld(now);
    const capabilities = recovery.limit(withSpeedOf(mob, settings.capabilities));
    const influences = recovery.zones.length === 0 ? settings.influences : [...settings.influences, ...recovery.zones];
    const goal = target.snapshot()!;
    const seam = this.policy.chooseSeam(capabilities.jumpHeight);
    const place = { x: position.x, y: position.y, z: position.z };
    const { nodes, index, breath, pace } = this.follower;
    let limits = this.longRange.limitsFor(seam ?? place, goal, influences.length > 0);
    if (profile.floats) limits = breath.limit(limits, nodes, index, seam ? nodes.indexOf(seam, index) : -1, pace);
    slot.send(
      {
        world,
        start: seam ?? place,
        goal,
        box,
        mode,
        profile,
        capabilities,
        limits,
        influences,
        terraform: this.terraform,
      },
      {
        reason: slot.pendingReason!,
        goal,
        goalVersion: target.version,
        seam,
        place,
        sentAt: now,
        waitingSince: slot.search === undefined ? now : slot.query!.waitingSince,
        revision: blocks.journal.committed,
      },
      urgent,
    );
  }
}

import { CommonBlackboardKeys } from '@mobwise/cortex-sensing';
import type { Activity, Inspection } from '@mobwise/protocol';
import { describeEntries } from '../core/describe-entries';
import { Mob } from '../core/mob';

/** How the page shows each action of the ready brains. Any other is travel or idleness. */
const SHOWN_AS: Readonly<Record<string, Activity>> = {
  attack: 'attack',
  shoot: 'attack',
  swell: 'attack',
  chase: 'chase',
  investigate: 'search',
  flee: 'flee',
  'break door': 'work',
};

/** A mob with a ready brain, which can be hurt and killed. */
export class Combatant extends Mob {
  override readonly isMortal = true;

  get activity(): Activity {
    return SHOWN_AS[this.mind!.action?.name ?? ''] ?? (this.controller.active ? 'travel' : 'idle');
  }

  inspect(): Inspection {
    const { name, health, blackboard } = this;
    return {
      name,
      health,
      reason: this.explain(),
      branch: this.mind!.branch,
      navigation: this.controller.state,
      blackboard: describeEntries(blackboard),
      senseRange: this.followRange,
      lastSeen: blackboard.get(CommonBlackboardKeys.LAST_SEEN_POS),
      predicted: blackboard.get(CommonBlackboardKeys.PREDICTED_POS),
    };
  }
}

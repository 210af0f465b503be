import type { MobPreset } from '@mobwise/nav-core';

/** A kind of mob. Every mob of the kind shares these objects, which lets the planner keep its work on them. */
export interface MobType {
  readonly name: string;
  /** In blocks a tick. */
  readonly speed: number;
  /** How far it notices an intruder, in blocks. */
  readonly sight: number;
  /** Its box, mode, profile and capabilities, ready to spread into a request. */
  readonly traversal: MobPreset;
}

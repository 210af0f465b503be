import type { PathNode } from '@mobwise/nav-core';
import type { Point } from '@mobwise/world-core';
import type { ControllerSettings } from '../../settings';
import type { PathSegment } from '../path-segment';
import { DoorOpener } from './door-opener';
import { BlockEditor } from './edits/block-editor';
import type { Interaction, InteractionContext, Passage } from './interaction';

interface InteractionKind {
  readonly isNeeded: (settings: ControllerSettings) => boolean;
  readonly Class: new (context: InteractionContext) => Interaction;
}

/** Every kind of interaction. A mob has only those that its settings have called for, and pays nothing for the rest. */
const KINDS: readonly InteractionKind[] = [
  { Class: DoorOpener, isNeeded: ({ capabilities: may }) => may.openDoors || may.openGates || may.openTrapdoors },
  { Class: BlockEditor, isNeeded: ({ terraform }) => terraform !== undefined },
];

const NONE: readonly Interaction[] = [];

const isIdle = (interaction: Interaction): boolean => interaction.isIdle;

/** All of one mob's interactions, acting as one. */
export class Interactions implements Interaction {
  /** The one interaction that the follower also deals with directly, because it moves the mob. */
  editor: BlockEditor | undefined = undefined;
  isIdle = true;
  private all = NONE;

  constructor(private readonly context: InteractionContext) {}

  /** An interaction that is no longer needed is kept, so that it can finish what it has begun. */
  configure(settings: ControllerSettings): void {
    for (const { Class, isNeeded } of KINDS) if (isNeeded(settings)) this.include(Class);
    for (const each of this.all) each.configure(settings);
  }

  /** For a plan with edits, which a mob follows even if its own searches make none. */
  allowEdits(settings: ControllerSettings): void {
    this.include(BlockEditor);
    this.editor!.configure(settings);
  }

  prepare(segment: PathSegment, next: PathNode | undefined): void {
    for (const each of this.all) each.prepare(segment, next);
    this.isIdle = this.all.every(isIdle);
  }

  work(): Passage {
    if (this.isIdle) return 'CLEAR';
    for (const each of this.all) {
      const passage = each.work();
      if (passage !== 'CLEAR') return passage;
    }
    return 'CLEAR';
  }

  tidyUp(segment: PathSegment | undefined, next: PathNode | undefined): void {
    for (const each of this.all) each.tidyUp(segment, next);
    this.isIdle = this.all.every(isIdle);
  }

  toleratesEdit(cell: Point): boolean {
    return this.all.some((each) => each.toleratesEdit(cell));
  }

  private include(Class: InteractionKind['Class']): void {
    if (this.all.some((each) => each instanceof Class)) return;
    const added = new Class(this.context);
    this.all = [...this.all, added];
    if (added instanceof BlockEditor) this.editor = added;
  }
}

import type { BlockStore, ShareCursor } from '@mobwise/world-core/internal';
import type { RequestKind } from '../jobs/request-kinds';
import type { Briefing } from './protocol';

/** A worker that has been sent more kinds than this starts afresh, so that one-off settings do not pile up in it. */
const MAX_KINDS = 512;

/** The worlds, by id, and the kinds that an offer's jobs use. */
export interface Needs {
  readonly worlds: ReadonlyMap<number, BlockStore>;
  readonly kinds: ReadonlySet<RequestKind>;
}

/** The owning thread's record of what one worker holds, so that nothing is sent to it twice. */
export class WorkerKnowledge {
  private readonly worlds = new Map<number, { readonly cursor: ShareCursor; readonly layout: number }>();
  private readonly kinds = new Set<number>();
  private readonly droppedWorlds: number[] = [];

  get holdsDroppedWorld(): boolean {
    return this.droppedWorlds.length > 0;
  }

  /** False if the worker does not hold the world. */
  dropWorld(id: number): boolean {
    if (!this.worlds.delete(id)) return false;
    this.droppedWorlds.push(id);
    return true;
  }

  /** Lists the worlds to let go of, and records them as sent. They are only ever sent between batches. */
  takeDroppedWorlds(): number[] {
    return this.droppedWorlds.splice(0);
  }

  /** Lists what the worker lacks, and records it as sent. The caller must send the result. */
  brief({ worlds, kinds }: Needs): Briefing {
    const briefing: Briefing = {};
    if (this.kinds.size > MAX_KINDS) {
      briefing.dropKinds = true;
      this.kinds.clear();
    }
    for (const [id, store] of worlds) this.shareWorld(id, store, briefing);
    for (const { id, settings } of kinds) {
      if (this.kinds.has(id)) continue;
      this.kinds.add(id);
      briefing.kinds ??= [];
      briefing.kinds.push([id, settings]);
    }
    return briefing;
  }

  private shareWorld(id: number, store: BlockStore, briefing: Briefing): void {
    const held = this.worlds.get(id);
    if (held?.layout === store.journal.layout) return;
    const share = store.share(held?.cursor);
    const { from, pages, customStates, layout } = share;
    const cursor = { pages: from.pages + pages.length, customStates: from.customStates + customStates.length };
    this.worlds.set(id, { cursor, layout });
    briefing.worlds ??= [];
    briefing.worlds.push([id, share]);
  }
}

import type { Influence } from '@mobwise/nav-core';
import { resolveProfile } from '@mobwise/nav-core/internal';
import { BlockReader } from '@mobwise/world-core/internal';
import type { RequestSettings } from '../jobs/request-kinds';
import type { Briefing } from '../threads/protocol';

async function withCostFunction(influence: Influence): Promise<Influence> {
  if (influence.type !== 'custom') return influence;
  const { moduleUrl, exportName = 'default' } = influence;
  const cost = (await import(/* webpackIgnore: true */ /* @vite-ignore */ moduleUrl!))[exportName];
  if (typeof cost !== 'function') throw new TypeError(`${moduleUrl} exports no function named "${exportName}"`);
  return { ...influence, cost };
}

/** The worlds and kinds of request that this worker has been sent. */
export class WorkerCache {
  private readonly worlds = new Map<number, BlockReader>();
  private readonly kinds = new Map<number, RequestSettings>();
  /** Kinds whose cost functions have not been imported yet. */
  private readonly unloaded = new Map<number, RequestSettings>();

  learn({ worlds = [], kinds = [], droppedWorlds = [], dropKinds }: Briefing): void {
    for (const id of droppedWorlds) this.worlds.delete(id);
    if (dropKinds) {
      this.kinds.clear();
      this.unloaded.clear();
    }
    for (const [id, share] of worlds) {
      const reader = this.worlds.get(id);
      if (reader === undefined) this.worlds.set(id, BlockReader.open(share));
      else reader.accept(share);
    }
    for (const [id, settings] of kinds) {
      const store = settings.influences.some(({ type }) => type === 'custom') ? this.unloaded : this.kinds;
      store.set(id, { ...settings, profile: resolveProfile(settings.profile) });
    }
  }

  world(id: number): BlockReader {
    return this.worlds.get(id)!;
  }

  /** Undefined until it has been loaded, if it has a user's cost code. */
  kind(id: number): RequestSettings | undefined {
    return this.kinds.get(id);
  }

  async loadKind(id: number): Promise<RequestSettings> {
    const sent = this.unloaded.get(id)!;
    const settings = { ...sent, influences: await Promise.all(sent.influences.map(withCostFunction)) };
    this.unloaded.delete(id);
    this.kinds.set(id, settings);
    return settings;
  }
}

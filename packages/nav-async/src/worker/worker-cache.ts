import { RegionLibrary, resolveProfile, useRegionLibrary } from '@mobwise/nav-core/internal';
import { BlockReader, type WorldShare } from '@mobwise/world-core/internal';
import type { RequestSettings } from '../jobs/request-kinds';
import { type Briefing, LANES, type Lane } from '../threads/protocol';

/** The worlds and kinds of request that this worker has been sent. */
export class WorkerCache {
  /** A reader for each lane. A search keeps its state in its reader's graphs, so two at once cannot share one. */
  private readonly worlds = new Map<number, readonly BlockReader[]>();
  private readonly kinds = new Map<number, RequestSettings>();

  constructor(private readonly regions: SharedArrayBuffer | undefined) {}

  learn({ worlds = [], kinds = [], droppedWorlds = [], dropKinds }: Briefing): void {
    for (const id of droppedWorlds) {
      for (const reader of this.worlds.get(id)!) reader.close();
      this.worlds.delete(id);
    }
    if (dropKinds) this.kinds.clear();
    for (const [id, share] of worlds) {
      const readers = this.worlds.get(id);
      if (readers) for (const reader of readers) reader.accept(share);
      else this.open(id, share);
    }
    for (const [id, settings] of kinds) this.kinds.set(id, { ...settings, profile: resolveProfile(settings.profile) });
  }

  world(id: number, lane: Lane): BlockReader {
    return this.worlds.get(id)![lane]!;
  }

  kind(id: number): RequestSettings {
    return this.kinds.get(id)!;
  }

  private open(id: number, share: WorldShare): void {
    const readers = Array.from({ length: LANES }, () => BlockReader.open(share));
    this.worlds.set(id, readers);
    if (this.regions === undefined) return;
    for (const reader of readers) useRegionLibrary(reader, new RegionLibrary(this.regions, id));
  }
}

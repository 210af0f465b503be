import { isDeepStrictEqual } from 'node:util';
import type {
  EditCosts,
  GroundCapabilities,
  GroundSearchLimits,
  Influence,
  MobTraversalProfile,
  Terraform,
} from '@mobwise/nav-core';
import {
  editOptionsOf,
  editsWorld,
  mapEditOptions,
  resolveCapabilities,
  resolveLimits,
  resolveProfile,
  type SearchRequest,
} from '@mobwise/nav-core/internal';
import type { BoundingBox, NavigationMode } from '@mobwise/world-core';

/** A request without its world, start and goal, and with every default filled in. */
export interface RequestSettings {
  readonly box: BoundingBox;
  readonly mode: NavigationMode;
  readonly profile: MobTraversalProfile;
  readonly capabilities: GroundCapabilities;
  readonly limits: GroundSearchLimits;
  readonly influences: readonly Influence[];
  /** Undefined unless the request may dig or place. */
  readonly terraform: Terraform | undefined;
}

/** Settings that many requests have in common. A worker is sent them once, and a crowd shares fields by them. */
export interface RequestKind {
  readonly id: number;
  readonly settings: RequestSettings;
}

/** Beyond this the least recently used is forgotten, which costs no more than sending it again. */
const MAX_KINDS = 1024;
const NO_INFLUENCES: readonly Influence[] = Object.freeze([]);

function sameFields<Fields extends object>(a: Fields, b: Fields): boolean {
  if (a === b) return true;
  for (const name in a) if (a[name] !== b[name]) return false;
  return true;
}

function sameSettings(a: RequestSettings, b: RequestSettings): boolean {
  return (
    a.mode === b.mode &&
    sameFields(a.box, b.box) &&
    sameFields(a.limits, b.limits) &&
    sameFields(a.capabilities, b.capabilities) &&
    (a.profile === b.profile || isDeepStrictEqual(a.profile, b.profile)) &&
    (a.influences === b.influences || isDeepStrictEqual(a.influences, b.influences)) &&
    (a.terraform === b.terraform || isDeepStrictEqual(a.terraform, b.terraform))
  );
}

/** Equal settings have equal keys. A cost function's `data` is left out, as it may be large or not JSON. */
function keyOf({ influences, terraform, ...rest }: RequestSettings): string {
  const edits = terraform && mapEditOptions(terraform, (options) => ({ ...options, data: undefined }));
  return JSON.stringify([rest, edits, influences.map((each) => (each.type === 'custom' ? each.moduleUrl : each))]);
}

/** Tells requests' settings apart by value, since callers both make fresh objects and change old ones. */
export class RequestKinds {
  private readonly known = new Map<string, RequestKind>();
  private last: RequestKind | undefined;
  private count = 0;

  /** With `forWorkers`, a cost function is left out of the settings: workers import it from its module. */
  constructor(private readonly forWorkers: boolean) {}

  /** The request must be valid. `likely` is tried first. Throws if workers could not be sent a cost function's data. */
  of(request: SearchRequest, likely: RequestKind | undefined = this.last): RequestKind {
    const settings: RequestSettings = {
      box: { width: request.box.width, height: request.box.height },
      mode: request.mode ?? 'GROUND',
      profile: resolveProfile(request.profile),
      capabilities: resolveCapabilities(request.capabilities),
      limits: resolveLimits(request.limits),
      influences: request.influences?.length ? request.influences.map(this.portable, this) : NO_INFLUENCES,
      terraform: editsWorld(request.terraform) ? mapEditOptions(request.terraform, this.portableEdits) : undefined,
    };
    if (likely !== undefined && sameSettings(likely.settings, settings)) return likely;
    // Settings with a cost function are not cached, since its closure could keep a world alive.
    const hasClosure =
      settings.influences.some(({ type }) => type === 'custom') ||
      editOptionsOf(settings.terraform).some(({ cost }) => cost);
    if (!this.forWorkers && hasClosure) return { id: this.count++, settings };
    this.last = this.lookUp(settings);
    return this.last;
  }

  private portable(influence: Influence): Influence {
    return this.forWorkers && influence.type === 'custom' ? { ...influence, cost: undefined as never } : influence;
  }

  /** Workers import a cost function exactly where `moduleUrl` is left. */
  private readonly portableEdits = <Options extends EditCosts>(options: Options): Options =>
    this.forWorkers ? { ...options, cost: undefined, moduleUrl: options.cost && String(options.moduleUrl) } : options;

  private lookUp(settings: RequestSettings): RequestKind {
    const key = keyOf(settings);
    let kind = this.known.get(key);
    if (kind === undefined || !sameSettings(kind.settings, settings)) {
      const influences = settings.influences.length > 0 ? structuredClone(settings.influences) : NO_INFLUENCES;
      kind = {
        id: this.count++,
        settings: { ...settings, influences, terraform: structuredClone(settings.terraform) },
      };
    }
    this.known.delete(key);
    this.known.set(key, kind);
    if (this.known.size > MAX_KINDS) this.known.delete(this.known.keys().next().value!);
    return kind;
  }
}

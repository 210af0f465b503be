import { MOB_NAMES } from '@mobwise/nav-core';
import type { EntityKind, SquidRegistry } from '../squid-types';

const NEWER_NAMES: Readonly<Record<string, string>> = {
  pig_zombie: 'zombified_piglin',
  zombie_pigman: 'zombified_piglin',
};

/** minecraft-data spells old mobs `CaveSpider` or `Iron Golem`, and one has a stray brace. */
function snakeCase(name: string): string {
  return name
    .replace(/^minecraft:|[^\w ]/g, '')
    .replace(/(?<=[a-z])(?=[A-Z])| /g, '_')
    .toLowerCase();
}

/** The kinds of mob that both a server's version and Mobwise have, matched by name. */
export class Species {
  private readonly kinds = new Map<string, EntityKind>();
  private readonly presetsByName = new Map<string, string>();

  constructor(registry: SquidRegistry) {
    const presets = new Set<string>(MOB_NAMES);
    presets.delete('player');
    for (const kind of registry.entitiesArray) {
      const names = [kind.name, kind.displayName].map(snakeCase);
      const preset = names.map((name) => NEWER_NAMES[name] ?? name).find((name) => presets.has(name));
      if (preset === undefined) continue;
      this.kinds.set(preset, kind);
      for (const name of [...names, preset]) this.presetsByName.set(name, preset);
    }
  }

  /** From the server's name for a mob, or Mobwise's. */
  presetNamed(name: string): string | undefined {
    return this.presetsByName.get(snakeCase(name));
  }

  presetWithId(type: number): string | undefined {
    return [...this.kinds].find(([, { id }]) => id === type)?.[0];
  }

  kindNamed(name: string): EntityKind | undefined {
    return this.kinds.get(this.presetNamed(name)!);
  }
}

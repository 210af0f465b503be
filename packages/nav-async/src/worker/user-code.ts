import type { CustomCostOptions, Goal, GoalFunctions } from '@mobwise/nav-core';
import {
  type CustomGoal,
  customGoalsOf,
  editOptionsOf,
  mapCustomGoals,
  mapEditOptions,
} from '@mobwise/nav-core/internal';
import type { RequestSettings } from '../jobs/request-kinds';

type Module = Readonly<Record<string, unknown>>;

/** The modules that hold a job's cost and goal functions. A job from point to point has no `goal` here. */
export function moduleUrlsOf({ influences, terraform }: RequestSettings, goal: Goal | undefined): string[] {
  const urls = influences.flatMap((influence) => (influence.type === 'custom' ? [influence.moduleUrl!] : []));
  if (terraform !== undefined) urls.push(...editOptionsOf(terraform).flatMap(({ moduleUrl }) => moduleUrl ?? []));
  return goal === undefined ? urls : urls.concat(customGoalsOf(goal).map(({ moduleUrl }) => moduleUrl!));
}

/** Functions cannot cross threads, so a worker imports the user's modules and puts the functions back into requests. */
export class UserCode {
  private readonly modules = new Map<string, Module>();

  hasAll(urls: readonly string[]): boolean {
    return urls.every((url) => this.modules.has(url));
  }

  async importAll(urls: readonly string[]): Promise<void> {
    for (const url of urls) this.modules.set(url, await import(/* webpackIgnore: true */ /* @vite-ignore */ url));
  }

  withCostFunctions(settings: RequestSettings): RequestSettings {
    const influences = settings.influences.map((each) => (each.type === 'custom' ? this.withCostFunction(each) : each));
    const terraform = settings.terraform && mapEditOptions(settings.terraform, (each) => this.withCostFunction(each));
    return { ...settings, influences, terraform };
  }

  withGoalFunctions(goal: Goal): Goal {
    return mapCustomGoals(goal, (custom) => ({ ...custom, functions: this.functionsOf(custom) }));
  }

  private withCostFunction<Owner extends CustomCostOptions>(owner: Owner): Owner {
    const { moduleUrl, exportName = 'default' } = owner;
    if (moduleUrl === undefined) return owner;
    const cost = this.modules.get(moduleUrl)![exportName];
    if (typeof cost !== 'function') throw new TypeError(`${moduleUrl} exports no function named "${exportName}"`);
    return { ...owner, cost };
  }

  /** A module with no default export may export `estimate` and `reached` by name. */
  private functionsOf({ moduleUrl, exportName }: CustomGoal): GoalFunctions {
    const module = this.modules.get(moduleUrl!)!;
    const exported = exportName === undefined && 'reached' in module ? module : module[exportName ?? 'default'];
    const functions = exported as GoalFunctions | undefined;
    if (typeof functions?.estimate === 'function' && typeof functions.reached === 'function') return functions;
    throw new TypeError(`${moduleUrl} exports no object named "${exportName ?? 'default'}" with estimate and reached`);
  }
}

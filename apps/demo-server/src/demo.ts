import { MobLevel } from '@mobwise/mobs';
import { NavigationSystem } from '@mobwise/nav-system';
import type { Inspection, Probe, Scene, Stats } from '@mobwise/protocol';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import { type Config, resolveConfig, type Squad } from './config/config';
import { describeMob, GUARD, INTRUDER } from './config/mob-types';
import { boundsOf } from './core/bounds';
import { CommandManager, type Reply, usageOf } from './core/commands';
import { Instance } from './core/instance';
import type { Mob } from './core/mob';
import { UserError } from './errors';
import { Intruder } from './guards/intruder';
import { PatrolRoutes } from './guards/patrol-routes';
import { DEFAULT_GUARDS, Roster, resize } from './guards/roster';
import { Monitor } from './monitor';
import { navCommands } from './nav/nav-commands';
import { probeRoute } from './nav/probe';
import { WAITING_ROOM } from './nav/shed';
import { Stage } from './nav/stage';
import type { Game, ShownRoute } from './net';
import { Random } from './random';
import { TOWN_STAGE, TOWN_WATCH } from './town/town-watch';
import { findHome, layPlatform } from './world/find-home';
import { isWooded } from './world/find-village';
import { distance } from './world/ground';
import type { OpenedWorld } from './world/open-world';
import { recordEdit, revert } from './world/undo';

/** About as many as the page's first view takes in. */
const POSTS_IN_VIEW = 32;

export interface DemoOptions {
  /** Overrides the config's count. */
  readonly guards?: number | undefined;
  readonly seed?: number | undefined;
  /** Worker threads for searches. With 0 they run on the tick thread, and a seed then replays exactly. */
  readonly parallelism?: number | undefined;
  /** Mobs farther than this many blocks from every viewer and from the intruder think less often. Default: none do. */
  readonly activeRange?: number | undefined;
  readonly onWarning?: (line: string) => void;
}

function squadsFor({ isTown }: OpenedWorld, config: Config, total: number | undefined): Squad[] {
  const kind = config.mobs.get(GUARD.name)!;
  // The town's own patrols take ladders and doors, which a guard of the user's design may not.
  const squads = config.squads ?? (isTown && kind === GUARD ? resolveConfig(TOWN_WATCH).squads! : []);
  const listed = config.squads?.reduce((sum, { count }) => sum + count, 0);
  return resize(squads, total ?? listed ?? DEFAULT_GUARDS, kind);
}

/** Home may be at the edge of the save, with every post to one side of it. */
function middleOf(posts: readonly Point[], home: Point): Point {
  const near = posts.toSorted((a, b) => distance(a, home) - distance(b, home)).slice(0, POSTS_IN_VIEW);
  const remoteness = (place: Point): number => near.reduce((sum, post) => sum + distance(post, place), 0);
  return near.reduce((best, post) => (remoteness(post) < remoteness(best) ? post : best), home);
}

/** The whole game, with no network and no clock: a world, its guards and intruder, and what a user can do to them. */
export class Demo implements Game {
  readonly instance: Instance;
  readonly scene: Scene;
  paused = false;

  private readonly commands = new CommandManager();
  private readonly monitor: Monitor;
  private readonly intruder: Intruder;

  /** Throws a `UserError` if the config's patrols do not fit the world. */
  static async open(opened: OpenedWorld, config: Config, options: DemoOptions): Promise<Demo> {
    const navigation = new NavigationSystem({
      parallelism: options.parallelism,
      maximumDeferredControllerSearches: WAITING_ROOM,
    });
    try {
      const level = new MobLevel({
        world: opened.world,
        navigation,
        seed: options.seed,
        activation: options.activeRange !== undefined && { range: options.activeRange },
      });
      const demo = new Demo(opened, config, options, level);
      // A worker takes a moment to start. Waiting for one search here spares the guards a frozen first second.
      const { focus } = demo.scene;
      await navigation.submit({ world: opened.world, start: focus, goal: focus, ...GUARD.traversal });
      return demo;
    } catch (error) {
      await navigation.close();
      throw error;
    }
  }

  /** `level` is in the opened world, and may be a host's own. */
  constructor(
    opened: OpenedWorld,
    private readonly config: Config,
    { guards, seed = 1, onWarning }: DemoOptions,
    level: MobLevel,
  ) {
    const { world, name, dimension, village } = opened;
    const squads = squadsFor(opened, config, guards);
    const near = config.squads?.find(({ posts }) => posts)?.posts?.[0]?.at ?? opened.near;
    let home = findHome(world, near, dimension, GUARD.traversal);
    if (home === undefined) {
      onWarning?.('Found no open ground, so laid a platform (in memory only)');
      home = layPlatform(world, near);
    }

    const random = new Random(seed);
    this.instance = new Instance(level);
    const routes = new PatrolRoutes(this.instance);
    const roster = new Roster(this.instance, routes, home, random);
    for (const squad of squads) roster.enlist(squad);
    const haunts = [home, ...roster.survey(INTRUDER, DEFAULT_GUARDS).posts];
    this.intruder = this.instance.spawn(new Intruder(this.instance, home, haunts, random));

    this.monitor = new Monitor(this.instance, routes);
    const stage = new Stage(this.instance, opened.isTown ? { ...home, ...TOWN_STAGE } : home);
    this.commands.register(
      ...navCommands(
        stage,
        this.intruder,
        this.monitor,
        opened.isTown ? home : middleOf([...roster.posts.values()], home),
      ),
      { name: 'pause', summary: 'Stops the clock', run: (reply) => this.control(reply, () => this.setPaused(true)) },
      { name: 'step', summary: 'Pauses, and runs one tick', run: (reply) => this.control(reply, () => this.step()) },
      { name: 'resume', summary: 'Starts the clock', run: (reply) => this.control(reply, () => this.setPaused(false)) },
    );
    const posts = [...roster.posts.values()];
    this.scene = {
      name,
      dimension,
      minY: world.minY,
      height: world.height,
      focus: middleOf(posts, home),
      posts,
      village: village && distance(village.middle, home) < 2 * village.radius ? village : undefined,
      wooded: !opened.isTown && isWooded(world, posts.slice(0, POSTS_IN_VIEW)),
      mobs: [...config.mobs.values()].map((mob) => ({ name: mob.name, summary: describeMob(mob) })),
      commands: this.commands.list('nav').map((command) => ({ usage: usageOf(command), summary: command.summary })),
    };
  }

  get world(): VoxelWorld {
    return this.instance.world;
  }

  get viewers(): Set<Point> {
    return this.instance.level.viewers;
  }

  get tick(): number {
    return this.instance.tick;
  }

  /** Runs one tick, paused or not, and returns how many milliseconds it took. */
  advance(): number {
    const began = performance.now();
    this.instance.advance();
    const millis = performance.now() - began;
    this.monitor.recordTick(millis);
    return millis;
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
  }

  step(): void {
    this.paused = true;
    this.advance();
  }

  entities(): readonly Mob[] {
    return this.instance.mobs;
  }

  entity(id: number): Mob | undefined {
    return this.instance.mob(id);
  }

  routeOf(id: number): ShownRoute | undefined {
    const controller = this.instance.mob(id)?.controller;
    return controller?.active ? { nodes: controller.route, next: controller.routeIndex } : undefined;
  }

  inspect(id: number): Inspection | undefined {
    const inspection = this.instance.mob(id)?.inspect();
    return inspection && { ...inspection, reason: this.withNames(inspection.reason) };
  }

  stats(): Stats {
    return this.monitor.sample();
  }

  metrics(): Promise<string> {
    return this.monitor.prometheusText();
  }

  async command(text: string, reply: Reply): Promise<void> {
    const { length } = this.instance.mobs;
    await this.commands.execute(text, reply);
    if (this.paused && this.instance.mobs.length > length) reply('The game is paused; /resume to see it.');
  }

  fill(from: Point, to: Point, block: string): (() => void) | undefined {
    const { instance, world } = this;
    const bounds = boundsOf([from, to]);
    const top = world.minY + world.height - 1;
    if (bounds.min.y < world.minY || bounds.max.y > top) {
      throw new UserError(`Blocks can only be changed from y ${world.minY} to ${top}`);
    }
    // The world checks the state and the chunks, and changes nothing if either is wrong.
    const fill = (): void => instance.edit(bounds, () => world.fill(from, to, block));
    const edits = refusing(() => recordEdit(world, bounds, fill)).filter(({ before, after }) => before !== after);
    return edits.length === 0 ? undefined : () => instance.edit(bounds, () => revert(world, edits));
  }

  lead(to: Point): void {
    const { minY, height } = this.world;
    if (!refusing(() => this.world.isLoaded(to)) || to.y < minY || to.y > minY + height) {
      throw new UserError('That place is outside the loaded world');
    }
    this.intruder.lead(to);
  }

  steer(x: number, z: number, jump: boolean): void {
    this.intruder.shove(x, z, jump);
  }

  probe(from: Point, to: Point, mob: string): Promise<Probe> {
    const kind = this.config.mobs.get(mob);
    if (kind === undefined) {
      throw new UserError(
        `No mob is called ${JSON.stringify(mob)}; choose from ${[...this.config.mobs.keys()].join(', ')}`,
      );
    }
    return probeRoute(this.instance, from, to, kind);
  }

  close(): Promise<void> {
    return this.instance.navigation.close();
  }

  /** A brain knows a mob by its type and id, such as "zombie 96", and the rest of a card by its name. */
  private withNames(text: string): string {
    return text.replace(/([a-z_]+) (\d+)/g, (words, type, id) => {
      const mob = this.instance.mob(Number(id));
      return mob !== undefined && mob.type === type ? mob.name : words;
    });
  }

  private control(reply: Reply, change: () => void): void {
    change();
    reply(`${this.paused ? 'Paused at' : 'Running from'} tick ${this.tick}.`);
  }
}

/** To the libraries a bad argument is a programmer's mistake. Here it came from a user, who is told. */
function refusing<T>(attempt: () => T): T {
  try {
    return attempt();
  } catch (error) {
    throw new UserError((error as Error).message, { cause: error });
  }
}

import { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import type { Point } from '@mobwise/world-core';
import { Vec3 } from 'vec3';
import type { PrismarineCopy } from '../../prismarine-copy';

const { Physics, PlayerState } = createRequire(import.meta.url)('prismarine-physics');

const CONTROLS = ['forward', 'back', 'left', 'right', 'jump', 'sprint', 'sneak'] as const;
type Control = (typeof CONTROLS)[number];

function standingAt({ x, y, z }: Point) {
  return { position: new Vec3(x, y, z), velocity: new Vec3(0, 0, 0), onGround: true, yaw: 0, pitch: 0, effects: {} };
}

/** As much of a mineflayer bot as the two plugins use, moved as mineflayer moves one, but with no server or timer. */
export class SimulatedBot extends EventEmitter {
  readonly registry: PrismarineCopy['registry'];
  readonly world: PrismarineCopy['world'];
  readonly version: string;
  readonly physics: { simulatePlayer(state: unknown, world: unknown): { apply(bot: unknown): void } };
  readonly controlState = Object.fromEntries(CONTROLS.map((control) => [control, false])) as Record<Control, boolean>;
  readonly inventory = { slots: [], items: () => [] };
  readonly entities = {};
  readonly _client = { ended: false };
  entity = standingAt({ x: 0, y: 0, z: 0 });
  jumpTicks = 0;
  jumpQueued = false;

  constructor(
    { registry, world }: PrismarineCopy,
    readonly game: { readonly minY: number; readonly height: number },
  ) {
    super();
    this.registry = registry;
    this.world = world;
    this.version = registry.version.minecraftVersion;
    this.physics = Physics(registry, world);
  }

  loadPlugin(plugin: (bot: never) => void): void {
    plugin(this as never);
  }

  blockAt(position: Point): unknown {
    return this.world.getBlock(position);
  }

  setControlState(control: Control, state: boolean): void {
    if (control === 'jump' && state && !this.controlState.jump) this.jumpQueued = true;
    this.controlState[control] = state;
  }

  clearControlStates(): void {
    for (const control of CONTROLS) this.setControlState(control, false);
  }

  async look(yaw: number, pitch: number): Promise<void> {
    this.entity.yaw = yaw;
    this.entity.pitch = pitch;
  }

  teleport(point: Point): void {
    this.entity = standingAt(point);
    this.jumpQueued = false;
    this.clearControlStates();
  }

  tick(): void {
    this.physics.simulatePlayer(new PlayerState(this, this.controlState), this.world).apply(this);
    this.emit('physicsTick');
  }
}

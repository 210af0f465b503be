import { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import type { Point } from '@mobwise/world-core';
import { Vec3 } from 'vec3';
import type { PrismarineBlock, PrismarineCopy } from '../../prismarine-copy';
import { SimulatedServer, type Stack } from './simulated-server';

const { Physics, PlayerState } = createRequire(import.meta.url)('prismarine-physics');

const CONTROLS = ['forward', 'back', 'left', 'right', 'jump', 'sprint', 'sneak'] as const;
type Control = (typeof CONTROLS)[number];
const HOTBAR_START = 36;
const DigStatus = { START: 0, FINISH: 2 } as const;

function standingAt({ x, y, z }: Point) {
  const velocity = new Vec3(0, 0, 0);
  return { id: 1, position: new Vec3(x, y, z), velocity, onGround: true, yaw: 0, pitch: 0, effects: {} };
}

/** As much of a mineflayer bot as the plugins use, moved as mineflayer moves one, but with no connection or timer. */
export class SimulatedBot extends EventEmitter {
  readonly registry: PrismarineCopy['registry'];
  readonly world: PrismarineCopy['world'];
  readonly server: SimulatedServer;
  readonly version: string;
  readonly physics: { simulatePlayer(state: unknown, world: unknown): { apply(bot: unknown): void } };
  readonly controlState = Object.fromEntries(CONTROLS.map((control) => [control, false])) as Record<Control, boolean>;
  readonly inventory = { slots: [], items: () => this.hotbar.filter(({ count }) => count > 0) };
  readonly entities = {};
  readonly _client = Object.assign(new EventEmitter(), {
    ended: false,
    write: (_name: 'block_dig', { status, location }: { status: number; location: Vec3 }): void => {
      if (status === DigStatus.START) this.server.startDigging();
      if (status === DigStatus.FINISH) this.server.finishDigging(location);
    },
  });
  entity = standingAt({ x: 0, y: 0, z: 0 });
  jumpTicks = 0;
  jumpQueued = false;
  private hotbar: Stack[] = [];
  private quickBarSlot = 0;
  /** The block that `dig` is working on. */
  private dug: PrismarineBlock | undefined;
  /** mineflayer tells the server where the bot is only after the tick's listeners have run. */
  private sent = this.entity.position;

  constructor(
    copy: PrismarineCopy,
    readonly game: { readonly minY: number; readonly height: number },
  ) {
    super();
    const { registry, world } = copy;
    this.registry = registry;
    this.world = world;
    this.version = registry.version.minecraftVersion;
    this.physics = Physics(registry, world);
    this.server = new SimulatedServer(copy, () => ({
      position: this.sent,
      onGround: this.entity.onGround,
      heldItem: this.heldItem,
    }));
    world.setMaxListeners(0).async.setMaxListeners(0);
    world.on('blockUpdate', (...blocks) => this.emit('blockUpdate', ...blocks));
  }

  get heldItem(): Stack | null {
    const stack = this.hotbar[this.quickBarSlot];
    return stack?.count ? stack : null;
  }

  loadPlugin(plugin: (bot: never) => void): void {
    plugin(this as never);
  }

  blockAt(position: Point): PrismarineBlock | null {
    return this.world.getBlock(position);
  }

  getControlState(control: Control): boolean {
    return this.controlState[control];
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

  lookAt(point: Vec3): Promise<void> {
    const { x, y, z } = point.minus(this.entity.position.offset(0, 1.62, 0));
    return this.look(Math.atan2(-x, -z), Math.atan2(y, Math.hypot(x, z)));
  }

  setQuickBarSlot(slot: number): void {
    this.quickBarSlot = slot;
  }

  async equip({ slot }: Stack): Promise<void> {
    this.setQuickBarSlot(slot - HOTBAR_START);
  }

  swingArm(): void {}

  stopDigging(): void {
    const { dug } = this;
    this.dug = undefined;
    if (dug !== undefined) this.emit('diggingAborted', dug);
  }

  /** As mineflayer's, which turns the block to air without waiting for the server, but with the game's true times. */
  async dig(block: PrismarineBlock): Promise<void> {
    this.server.startDigging();
    this.dug = block;
    for (let left = this.server.ticksToDig(block); left > 0; left--) {
      await this.server.after(1);
      if (this.dug !== block) throw new Error('Digging aborted');
    }
    this.dug = undefined;
    if (!this.server.finishDigging(block.position)) throw new Error('The server refused the dig');
    this.world.setBlockStateId(block.position, 0);
    this.emit('diggingCompleted', block);
  }

  async _genericPlace(against: PrismarineBlock, face: Vec3): Promise<boolean> {
    return this.server.place(against.position, face);
  }

  async placeBlock(against: PrismarineBlock, face: Vec3): Promise<void> {
    const isPlaced = await this._genericPlace(against, face);
    await this.server.after(this.server.latency);
    if (!isPlaced) throw new Error('The server refused the block');
  }

  /** Replaces the inventory with these items, by name and count. */
  give(items: Readonly<Record<string, number>>): void {
    this.hotbar = Object.entries(items).map(([name, count], index) => ({
      name,
      count,
      type: this.registry.itemsByName[name]!.id,
      slot: HOTBAR_START + index,
    }));
  }

  teleport(point: Point): void {
    this.entity = standingAt(point);
    this.jumpQueued = false;
    this.clearControlStates();
  }

  tick(): void {
    this.server.tick();
    this.physics.simulatePlayer(new PlayerState(this, this.controlState), this.world).apply(this);
    this.emit('physicsTick');
    this.sent = this.entity.position.clone();
    this.emit('move');
  }
}

import { digTime } from '@mobwise/world-core';
import type { Vec3 } from 'vec3';
import type { PrismarineBlock, PrismarineCopy } from '../../prismarine-copy';

export interface Stack {
  readonly name: string;
  readonly type: number;
  readonly slot: number;
  count: number;
}

/** What the server knows of its one player. */
export interface Player {
  /** As of the player's last packet. */
  readonly position: Vec3;
  readonly onGround: boolean;
  readonly heldItem: Stack | null;
}

const TOOL = /_(pickaxe|axe|shovel|hoe|sword)$/;
const EYE_HEIGHT = 1.62;
/** From the eyes to a block's centre, as the game's server allows. */
const REACH = 6;
/** The game's server accepts a dig that has had this share of its time. */
const LEAST_PROGRESS = 0.7;

/** Answers one player's digs and placements by the game's rules, `latency` ticks after each was sent. */
export class SimulatedServer {
  latency = 1;
  /** Refuses every edit of the cells that it picks, as spawn protection does. */
  protects: (cell: Vec3) => boolean = () => false;
  private ticks = 0;
  private digBegan = 0;
  private answers: { readonly tick: number; readonly send: () => void }[] = [];
  private undo: { readonly cell: Vec3; readonly stateId: number }[] = [];

  constructor(
    private readonly copy: PrismarineCopy,
    private readonly player: () => Player,
  ) {}

  tick(): void {
    this.ticks++;
    const due = this.answers.filter(({ tick }) => tick <= this.ticks);
    this.answers = this.answers.filter(({ tick }) => tick > this.ticks);
    for (const { send } of due) send();
  }

  /** Resolves after this many ticks. */
  after(ticks: number): Promise<void> {
    return new Promise((send) => this.answers.push({ tick: this.ticks + ticks, send }));
  }

  ticksToDig({ name }: PrismarineBlock): number {
    const { heldItem, onGround } = this.player();
    return digTime(name, { tools: heldItem && TOOL.test(heldItem.name) ? [heldItem.name] : [], airborne: !onGround })
      .ticks;
  }

  startDigging(): void {
    this.digBegan = this.ticks;
  }

  finishDigging(cell: Vec3): boolean {
    const isInTime = this.ticks - this.digBegan >= LEAST_PROGRESS * this.ticksToDig(this.copy.world.getBlock(cell)!);
    return isInTime && this.edit(cell, 0);
  }

  place(against: Vec3, face: Vec3): boolean {
    const { world, registry } = this.copy;
    const { position, heldItem } = this.player();
    const cell = against.plus(face);
    const offset = position.minus(cell);
    const isInTheWay =
      Math.abs(offset.x - 0.5) < 0.8 && Math.abs(offset.z - 0.5) < 0.8 && offset.y < 1 && offset.y > -1.8;
    const block = registry.blocksByName[heldItem?.name ?? ''];
    const fits = world.getBlock(against)?.boundingBox === 'block' && world.getBlock(cell)?.boundingBox === 'empty';
    if (isInTheWay || !fits || block === undefined || !this.edit(cell, block.defaultState)) return false;
    heldItem!.count--;
    return true;
  }

  /** Puts back every block that the player changed. */
  restore(): void {
    this.answers = [];
    for (const { cell, stateId } of this.undo.splice(0).reverse()) this.copy.world.setBlockStateId(cell, stateId);
  }

  private edit(cell: Vec3, stateId: number): boolean {
    const { world } = this.copy;
    const distance = this.player()
      .position.offset(0, EYE_HEIGHT, 0)
      .distanceTo(cell.offset(0.5, 0.5, 0.5));
    if (distance > REACH || this.protects(cell)) return false;
    this.undo.push({ cell, stateId: world.getBlock(cell)!.stateId });
    this.answers.push({ tick: this.ticks + this.latency, send: () => world.setBlockStateId(cell, stateId) });
    return true;
  }
}

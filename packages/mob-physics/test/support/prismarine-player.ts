import { type Point, type Steerable, Steering, type VoxelWorld } from '@mobwise/world-core';
import minecraftData from 'minecraft-data';
import blockLoader from 'prismarine-block';
import { Physics } from 'prismarine-physics';
import { Vec3 } from 'vec3';

const VERSION = '1.20.4';
const data = minecraftData(VERSION);
const Block = blockLoader(VERSION);

const stateIds = new Map<string, number>();

function blockAt(world: VoxelWorld, point: Point): unknown {
  const text = world.getBlock(point)!;
  if (!stateIds.has(text)) {
    const [name, list] = text.replace(/^minecraft:|]$/g, '').split('[');
    const properties = Object.fromEntries(list?.split(',').map((pair) => pair.split('=')) ?? []);
    stateIds.set(text, Block.fromProperties(name, properties, 0).stateId);
  }
  const block = Block.fromStateId(stateIds.get(text), 0);
  block.position = new Vec3(point.x, point.y, point.z).floored();
  return block;
}

/** A player as mineflayer moves one: by prismarine-physics, with a gaze and keys that are either down or up. */
export class PrismarinePlayer implements Steerable {
  readonly box = { width: 0.6, height: 1.8 };
  readonly mode = 'GROUND';
  readonly speed = 0.2158;
  readonly stepHeight = 0.6;
  readonly jumpHeight = 1.25;
  readonly steering: Steering = new Steering();
  readonly position: Point;
  readonly velocity: Point = new Vec3(0, 0, 0);
  onGround = false;

  private readonly blocks = { getBlock: (point: Point) => blockAt(this.world, point) };
  private readonly physics = Physics(data, this.blocks);
  private readonly state;

  constructor(
    readonly world: VoxelWorld,
    { x, y, z }: Point,
  ) {
    this.position = new Vec3(x, y, z);
    this.state = { pos: this.position, vel: this.velocity, onGround: false, jumpTicks: 0, depthStrider: 0 };
  }

  tick(): void {
    const { x, z, jump, sprint, sneak } = this.steering;
    const forward = Math.hypot(x, z) > 0.5;
    const control = { forward, back: false, left: false, right: false, jump, sprint: sprint && forward, sneak };
    this.physics.simulatePlayer(
      Object.assign(this.state, { control, onGround: this.onGround, yaw: Math.atan2(-x, -z), pitch: 0 }),
      this.blocks,
    );
    this.onGround = this.state.onGround;
  }
}

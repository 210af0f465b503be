import { CortexRuntime } from '@mobwise/cortex-runtime';
import { type Agent, type AlertOptions, Blackboard, CommonBlackboardKeys, TargetSensor } from '@mobwise/cortex-sensing';
import { alliesOf, copyOf, forgetSighting, hearAlert } from '@mobwise/cortex-sensing/internal';
import { Body } from '@mobwise/mob-physics';
import { mobPreset } from '@mobwise/nav-core';
import type { NavigationController } from '@mobwise/nav-system';
import type { BoundingBox, Entity, Point } from '@mobwise/world-core';
import {
  DOUBLE_ZERO,
  requireCount,
  requireFinite,
  requireNumber,
  requirePoint,
  requirePositive,
} from '@mobwise/world-core/internal';
import { explode, MAX_BLAST_POWER, shoot, strike } from './attacks';
import { type Attributes, attributesOf } from './attributes';
import { type Brain, MAX_THINK_INTERVAL, MobKeys } from './brain';
import { type HurtOptions, hurt } from './damage';
import { type Digging, placeBlock, startDigging, useDoor } from './edits';
import { wrapped } from './facing';
import type { Habitat } from './habitat';
import { controllerOptionsOf, type MobOptions } from './mob-options';
import { Stature } from './stature';

/** The game's limit for both attack damage and follow range. */
const MAX_FIGURE = 2048;

/** A body, a controller that steers it and a brain that decides where. Get one from `MobLevel.spawn`. */
export class Mob implements Agent {
  readonly level: Habitat;
  readonly id: Entity['id'];
  readonly type: string;
  /** The name of its preset, which is also its type unless it was given another. */
  readonly preset: string;
  readonly body: Body;
  readonly controller: NavigationController;
  /** The body's own, so they change in place. */
  readonly position: Point;
  readonly velocity: Point;
  readonly blackboard: Blackboard = new Blackboard();
  /** Its brain at work, if it has one. */
  readonly mind: CortexRuntime<Mob> | undefined;
  readonly brain: Brain | undefined;
  /** False once it has died or been removed. */
  alive = true;
  /** In half hearts. Raise it to heal the mob; to do harm, call `hurt`. */
  health: number;
  maxHealth: number;
  attackDamage: number;
  /** In blocks. */
  followRange: number;
  /** In radians. The body faces (-sin yaw, cos yaw), and a pitch above 0 looks down. */
  yaw: number = DOUBLE_ZERO;
  headYaw: number = DOUBLE_ZERO;
  pitch: number = DOUBLE_ZERO;

  /** @internal */
  readonly attributes: Attributes;
  /** @internal */
  readonly stature: Stature;
  /** @internal What it was given, for a save. */
  readonly overrides: Pick<MobOptions, 'body' | 'controller'>;
  /** @internal */
  digging: Digging | undefined = undefined;
  /** @internal A tick of the level. */
  immuneUntil = 0;
  /** @internal Whether it has died or been removed, and so is no longer ticked. */
  isGone = false;
  /** @internal Whether its chunk is unloaded. */
  isFrozen = false;
  /** @internal Whether it is out of the range of `activation`. */
  isFar = false;
  /** @internal The ticks between its thoughts. It is 1 until the first. */
  thinkInterval = 1;
  /** @internal The tick of its last thought. */
  thoughtAt: number;
  /** @internal The tick up to which its body has moved. */
  movedAt: number;
  /** @internal The chunk that the level's index has it in. */
  chunkX = 0;
  /** @internal */
  chunkZ = 0;

  /** For a subclass. Pass `level.habitat`, and then give the mob to `level.add`. It has no brain unless it is given one. */
  constructor(level: Habitat, preset: string, position: Point, options: MobOptions = {}) {
    const traversal = mobPreset(preset);
    this.preset = preset.replace(/^minecraft:/, '');
    const attributes = attributesOf(this.preset);
    const { type = this.preset, brain, health = options.maxHealth ?? attributes.maxHealth } = options;
    if (typeof type !== 'string') throw new TypeError('type must be a string');
    this.level = level;
    this.id = level.roster.claimId(options.id);
    this.type = type;
    this.attributes = attributes;
    this.overrides = { body: options.body, controller: options.controller };
    if (options.maxHealth !== undefined) requirePositive('maxHealth', options.maxHealth);
    this.health = requireNumber('health', requirePositive('health', health), 0, options.maxHealth);
    this.maxHealth = options.maxHealth ?? Math.max(attributes.maxHealth, health);
    this.attackDamage = requireNumber('attackDamage', options.attackDamage ?? attributes.attackDamage, 0, MAX_FIGURE);
    this.followRange = requireNumber('followRange', options.followRange ?? attributes.followRange, 0, MAX_FIGURE);
    this.yaw = this.headYaw = wrapped(requireFinite('yaw', options.yaw ?? 0));
    this.pitch = 0;
    this.thoughtAt = this.movedAt = level.tick;
    requireCount('brain.intervalTicks', brain?.intervalTicks ?? 1, 1, MAX_THINK_INTERVAL);
    this.home = options.home;
    this.owner = options.owner;

    const controllerOptions = controllerOptionsOf(traversal, options);
    const hasOwnSpeed = (options.body?.speed ?? options.body?.speedAttribute) !== undefined;
    this.body = new Body({
      ...traversal,
      ...(hasOwnSpeed ? {} : { speed: attributes.speed, speedAttribute: attributes.speedAttribute }),
      ...options.body,
      world: level.world,
      position,
      capabilities: controllerOptions.capabilities,
      onDoor: (cell, open) => useDoor(this, cell, open),
      onDig: (cell, order) => startDigging(this, cell, order),
      onPlace: (cell, order) => placeBlock(this, cell, order),
      onLand: ({ damage }) => {
        if (attributes.fallDamage(damage) > 0) this.hurt(attributes.fallDamage(damage), { cause: 'fall' });
      },
    });
    this.position = this.body.position;
    this.velocity = this.body.velocity;
    this.stature = new Stature(this.body, attributes.eyeHeight / traversal.box.height);
    if (options.speed !== undefined) this.speed = options.speed;
    if (options.scale !== undefined) this.scale = options.scale;

    const { navigation, seed, onError } = level.settings;
    this.controller = navigation.controller(this.body, controllerOptions);
    this.brain = brain ?? undefined;
    try {
      const { blackboard, controller: mover } = this;
      this.mind =
        this.brain && new CortexRuntime<Mob>({ ...this.brain, agent: this, mover, blackboard, seed, onError });
    } catch (error) {
      this.controller.close();
      throw error;
    }
  }

  get box(): BoundingBox {
    return this.body.box;
  }

  get eyeHeight(): number {
    return this.body.box.height * this.stature.eyeShare;
  }

  /** The way that its head is turned, as a level unit vector. */
  get facing(): Point {
    return { x: -Math.sin(this.headYaw), y: 0, z: Math.cos(this.headYaw) };
  }

  /** Its walking speed, in blocks a tick. */
  get speed(): number {
    return this.stature.speed;
  }

  set speed(speed: number) {
    this.stature.setSpeed(speed);
  }

  /** A multiple of its size. */
  get scale(): number {
    return this.stature.scale;
  }

  set scale(scale: number) {
    this.stature.setScale(scale);
  }

  /** Whom it hunts or, if it is timid, runs from. One that is set here holds until the mob forgets it. */
  get target(): Entity | undefined {
    const target = this.blackboard.get(CommonBlackboardKeys.TARGET);
    return target?.alive ? target : undefined;
  }

  set target(target: Entity | null | undefined) {
    if (target != null) TargetSensor.assignTarget(this.blackboard, target);
    else {
      this.blackboard.remove(CommonBlackboardKeys.TARGET);
      forgetSighting(this.blackboard);
    }
  }

  get home(): Point | undefined {
    return this.blackboard.get(MobKeys.HOME);
  }

  set home(home: Point | undefined) {
    if (home !== undefined) requirePoint(home, 'home');
    this.blackboard.set(MobKeys.HOME, home && copyOf(home));
  }

  get owner(): Entity | undefined {
    return this.blackboard.get(MobKeys.OWNER);
  }

  set owner(owner: Entity | undefined) {
    if (owner !== undefined) requirePoint(owner?.position, 'owner.position');
    this.blackboard.set(MobKeys.OWNER, owner);
  }

  /** Whoever last hurt it. */
  get attacker(): Entity | undefined {
    return this.blackboard.get(MobKeys.ATTACKER);
  }

  /** What it is doing and why, in a few sentences. */
  explain(): string {
    if (this.isGone) return `Doing nothing, because it ${this.health === 0 ? 'is dead' : 'has been removed'}.`;
    if (this.isFrozen) return 'Doing nothing, because its chunk is not loaded.';
    return this.mind?.explain() ?? 'Doing only what it is told, because it has no brain.';
  }

  /** Takes off `damage` half hearts, which may kill it. False if a listener cancelled that, or the mob was gone. */
  hurt(damage: number, options: HurtOptions = {}): boolean {
    return hurt(this, damage, options);
  }

  /** Tells the host to show a swing. It does no harm by itself. */
  swing(): void {
    this.level.events.tell('swing', { mob: this });
  }

  /** Lands a blow, wherever the victim is. */
  strike(victim: Entity): void {
    requirePoint(victim?.position, 'victim.position');
    if (!this.isGone) strike(this, victim);
  }

  shoot(victim: Entity): void {
    requirePoint(victim?.position, 'victim.position');
    if (!this.isGone) shoot(this, victim);
  }

  /** Blows up and is removed. A creeper's power is 3. False if a listener cancelled that, or the mob was gone. */
  explode(power = 3): boolean {
    return !this.isGone && explode(this, requireNumber('power', power, 0, MAX_BLAST_POWER));
  }

  /** Gives the target to each ally in range that has none. The range defaults to its follow range. */
  alert(target: Entity, options: AlertOptions<Mob> = {}): void {
    for (const ally of alliesOf<Mob>(this, target, { range: this.followRange, ...options })) {
      if (this.level.roster.has(ally)) hearAlert(ally.blackboard, target);
    }
  }

  /** Puts it somewhere else, at rest. It keeps its target and its trip. */
  teleport(to: Point): void {
    requirePoint(to, 'to');
    Object.assign(this.body.position, copyOf(to));
    Object.assign(this.body.velocity, { x: 0, y: 0, z: 0 });
    this.body.fallDistance = 0;
    if (this.level.roster.has(this)) this.level.file(this);
    if (this.controller.active) this.controller.replan();
  }

  /** Takes it out of the level. False if a listener cancelled that, or it had left already. */
  remove(): boolean {
    return this.level.dismiss(this, 'removed');
  }

  /** A few facts for a log. To save mobs, use the level's `toJSON`. */
  toJSON(): { id: Entity['id']; type: string; position: Point; health: number } {
    return { id: this.id, type: this.type, position: copyOf(this.position), health: this.health };
  }

  /** Decides what to do. `ticks` have passed since the last call. A subclass may add to it or replace it. */
  think(ticks: number): void {
    this.mind?.advance(ticks);
  }

  /** Writes the body's steering, once a tick. A subclass may replace it. */
  steer(): void {
    this.controller.tick();
  }

  /** @internal Ends its life. Its actions are stopped later, because one of them may be what is running now. */
  cease(): void {
    if (this.isGone) return;
    this.isGone = true;
    this.alive = false;
    this.body.alive = false;
    this.level.ceased.push(this);
  }
}

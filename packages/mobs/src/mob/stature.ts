import type { Body } from '@mobwise/mob-physics';
import type { BoundingBox } from '@mobwise/world-core';
import { requireNumber, speedOfAttribute } from '@mobwise/world-core/internal';

/** The limits of a `Body`, in blocks a tick. */
const MIN_SPEED = 0.01;
const MAX_SPEED = 2;
/** The limits of the game's scale attribute. */
const MAX_SCALE = 16;

/** A mob's speed and size, and what they make of its body. */
export class Stature {
  speed: number;
  scale = 1;
  /** A multiple of `speed` that lasts for one action, such as a panic. */
  private haste = 1;
  private readonly fullSize: BoundingBox;

  constructor(
    private readonly body: Body,
    /** The height of its eyes, as a share of the height of its box. */
    readonly eyeShare: number,
  ) {
    this.speed = body.speed;
    this.fullSize = body.box;
  }

  setSpeed(speed: number): void {
    this.speed = requireNumber('speed', speed, MIN_SPEED, MAX_SPEED);
    this.setHaste(this.haste);
  }

  /** The body keeps its way of moving, whether that is a mob's or a player's. */
  setHaste(haste: number): void {
    const speed = Math.min(this.speed * haste, MAX_SPEED);
    const movesAsPlayer = this.body.speedAttribute === undefined;
    this.body.configure(movesAsPlayer ? { speed } : { speedAttribute: Math.sqrt(speed / speedOfAttribute(1)) });
    this.haste = haste;
  }

  setScale(scale: number): void {
    requireNumber('scale', scale, 1 / MAX_SCALE, MAX_SCALE);
    this.body.configure({ box: { width: this.fullSize.width * scale, height: this.fullSize.height * scale } });
    this.scale = scale;
  }
}

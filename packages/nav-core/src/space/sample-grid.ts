import type { Point } from '@mobwise/world-core';

/** A tile is cut into this many strips along each side, and has one sample in each. */
export const SAMPLES = 32;

/** The least room on each side of a box, in strips, for which samples are moved. A follower can thread no less. */
const LEAST_ROOM = 0.3;

/** Where a point lies among the strips, given in blocks from the tile's centre. A whole number is a strip's middle. */
export function stripAt(offset: number): number {
  return (offset + 0.5) * SAMPLES - 0.5;
}

/** Whether a node comes from an off-centre move. Only those lie on a sample; centres lie between two strips. */
export function isOffCentre({ x }: Point): boolean {
  return Number.isInteger(x * SAMPLES * 4) && !Number.isInteger(x * SAMPLES);
}

/**
 * Where the samples lie for one width of box. They are mostly in the middles of their strips. But shapes are drawn in
 * sixteenths of a block, and some boxes pass their narrowest gap only between two such middles, as a player does between
 * two lanterns. For those boxes, the samples on both sides of that line are moved half-way towards it.
 */
export class SampleGrid {
  /** How far into its strip an even sample lies, as a share of the strip. Odd samples mirror it. */
  private readonly evenShare: number;

  constructor(width: number) {
    const half = (width / 2) * SAMPLES;
    const room = Math.ceil(half) - half;
    if (room < LEAST_ROOM || room > 0.5) this.evenShare = 0.5;
    else this.evenShare = Math.ceil(half) % 2 === 0 ? 0.25 : 0.75;
  }

  /** A sample's distance from the centre of its tile along one axis, in blocks. */
  offsetOf(sample: number): number {
    return (sample + this.shareOf(sample)) / SAMPLES - 0.5;
  }

  /** The first sample at or after an offset. It may lie outside the tile. */
  firstFrom(offset: number): number {
    const strips = (offset + 0.5) * SAMPLES;
    return Math.ceil(strips - this.shareOf(Math.floor(strips)));
  }

  private shareOf(sample: number): number {
    return sample & 1 ? 1 - this.evenShare : this.evenShare;
  }
}

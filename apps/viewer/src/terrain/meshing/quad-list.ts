import type { Paint } from '../looks/paints';
import { PATTERNS } from '../looks/patterns';

/** The vertex buffers of one mesh. Positions are from the chunk's corner at y 0. */
export interface MeshData {
  readonly position: Float32Array;
  readonly normal: Int8Array;
  /** sRGB with the shading baked in, and then 255 if it glows. */
  readonly tint: Uint8Array;
  /** u and v in sixteenths, the pattern, and a byte of padding. */
  readonly tile: Uint8Array;
  readonly index: Uint32Array;
}

export class QuadList {
  private readonly position: number[] = [];
  private readonly normal: number[] = [];
  private readonly tint: number[] = [];
  private readonly tile: number[] = [];
  private readonly index: number[] = [];
  private readonly shades: number[] = [];
  private surface = { colour: 0, pattern: 0, glow: 0, normal: [0, 1, 0] as readonly number[] };

  /** Starts a quad. Four calls of `corner` follow, anticlockwise as seen from the front. */
  begin({ colour, pattern }: Paint, normal: readonly number[], glows = false): void {
    this.surface = { colour, pattern: PATTERNS.indexOf(pattern), glow: glows ? 255 : 0, normal };
    this.shades.length = 0;
  }

  corner(x: number, y: number, z: number, u: number, v: number, shade: number): void {
    const { colour, pattern, glow, normal } = this.surface;
    this.position.push(x, y, z);
    this.normal.push(normal[0]! * 127, normal[1]! * 127, normal[2]! * 127, 0);
    this.tint.push((colour >> 16) * shade, ((colour >> 8) & 255) * shade, (colour & 255) * shade, glow);
    this.tile.push(u * 16, v * 16, pattern, 0);
    if (this.shades.push(shade) === 4) this.closeQuad();
  }

  finish(): MeshData | undefined {
    if (this.index.length === 0) return undefined;
    return {
      position: new Float32Array(this.position),
      normal: new Int8Array(this.normal),
      tint: new Uint8Array(this.tint),
      tile: new Uint8Array(this.tile),
      index: new Uint32Array(this.index),
    };
  }

  /** Splits along the brighter diagonal, so that one dark corner stays in its corner. */
  private closeQuad(): void {
    const first = this.position.length / 3 - 4;
    const { shades } = this;
    const turn = shades[0]! + shades[2]! >= shades[1]! + shades[3]! ? 0 : 1;
    for (const corner of [0, 1, 2, 0, 2, 3]) this.index.push(first + ((corner + turn) % 4));
  }
}

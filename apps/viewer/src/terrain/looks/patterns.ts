/** Pixels along each side of a pattern. */
export const PATTERN_SIZE = 16;

/** A brightness that the block's colour is multiplied by, or a colour of its own, or undefined for a hole. */
type Pixel = number | readonly [number, number, number] | undefined;

/** Repeatable, from 0 to 1. */
export function noise(x: number, y: number, z = 0): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(z, 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  return (Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
}

const grain = (x: number, y: number, depth: number): number => 1 - depth * noise(x, y, 7);
const onRim = (x: number, y: number, width = 1): boolean => Math.min(x, y, 15 - x, 15 - y) < width;

/** Courses of bricks, each shifted by half a brick. */
function masonry(x: number, y: number, width: number, height: number, joint: number): number {
  const course = Math.floor(y / height);
  const along = (x + (course * width) / 2) % PATTERN_SIZE;
  if (y % height === 0 || along % width === 0) return joint;
  return grain(x, y, 0.06) - 0.1 * noise(Math.floor(along / width), course);
}

function turf(x: number, y: number): Pixel {
  const shade = grain(x, y, 0.14);
  return y > 12 - 2 * noise(x, 3)
    ? [0.46 * shade, 0.69 * shade, 0.3 * shade]
    : [0.57 * shade, 0.42 * shade, 0.29 * shade];
}

/** The page ships no images: these stand in for the game's textures. `y` counts up from the bottom. */
const PAINTERS = {
  smooth: (x, y) => grain(x, y, 0.05),
  rough: (x, y) => grain(x, y, 0.1) - 0.05 * noise(x >> 2, y >> 1),
  cobbles: (x, y) => masonry(x + (y >> 2), y + (noise(x >> 2, 1) > 0.5 ? 1 : 0), 5, 4, 0.74),
  bricks: (x, y) => masonry(x, y, 8, 4, 0.76),
  ashlar: (x, y) => masonry(x, y, 16, 8, 0.76),
  planks: (x, y) => (y % 4 === 0 ? 0.78 : grain(x >> 2, y, 0.09) - 0.06 * noise(0, y >> 2)),
  bark: (x, y) => grain(x, y >> 2, 0.14) - 0.14 * noise(x, 0),
  panel: (x, y) => (onRim(x, y) ? 0.72 : onRim(x, y, 3) ? 1 : grain(x, y >> 2, 0.08) - 0.1),
  foliage: (x, y) => grain(x, y, 0.16) - (noise(x >> 1, y >> 1, 2) > 0.72 ? 0.2 : 0),
  ore: (x, y) => (noise(x >> 1, y >> 1, 5) > 0.75 ? 1 : 0.68 * grain(x, y, 0.1)),
  ripples: (x, y) => grain((x + y * 3) >> 2, y, 0.07),
  turf,
  blades: (x, y) => (x % 3 !== 0 && y < 4 + 11 * noise(x, 9) - Math.abs(x - 7.5) / 2 ? 0.8 + y / 75 : undefined),
  stalks: (x, y) => (x % 4 === 1 || (x % 4 === 2 && y > 7) ? grain(x, y, 0.2) : undefined),
  stem: (x, y) =>
    y < 9 && (x === 7 || x === 8 || Math.abs(x - 7.5) === y - 0.5) && Math.abs(x - 7.5) < 4 ? 1 : undefined,
  bloom: (x, y) => (y >= 9 && Math.hypot(x - 7.5, y - 11.5) < 3.4 ? grain(x, y, 0.15) : undefined),
  tangle: (x, y) => (noise(x >> 1, y >> 1, 4) > 0.42 ? grain(x, y, 0.25) : undefined),
  rungs: (x, y) => (x === 2 || x === 3 || x === 12 || x === 13 ? 0.8 : y % 4 < 2 && x > 0 && x < 15 ? 1 : undefined),
  bars: (x, y) => (x % 4 < 2 || y % 8 === 0 ? grain(x, y, 0.1) : undefined),
} satisfies Record<string, (x: number, y: number) => Pixel>;

export type Pattern = keyof typeof PAINTERS;
export const PATTERNS = Object.keys(PAINTERS) as Pattern[];

/** RGBA for every pattern, one after another, as a texture array wants them. */
export function paintPatterns(): Uint8Array {
  const bytes: number[] = [];
  for (const pattern of PATTERNS) {
    for (let cell = 0; cell < PATTERN_SIZE ** 2; cell++) {
      const pixel: Pixel = PAINTERS[pattern](cell % PATTERN_SIZE, Math.floor(cell / PATTERN_SIZE));
      const rgb = typeof pixel === 'object' ? pixel : new Array<number>(3).fill(pixel ?? 0.9);
      bytes.push(...rgb.map((channel) => channel * 255), pixel === undefined ? 0 : 255);
    }
  }
  return Uint8Array.from(bytes);
}

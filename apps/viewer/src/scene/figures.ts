import type { EntityView } from '@mobwise/protocol';
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  Float32BufferAttribute,
  type Material,
  MeshLambertMaterial,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** One box of a figure that is 16 units wide and high, stands on the origin and faces +z. */
interface Limb {
  readonly size: readonly [number, number, number];
  /** The middle of its top face, about which it swings. */
  readonly at: readonly [number, number, number];
  /** Left out, it wears the entity's colour. */
  readonly colour?: number;
  /** How far it swings with each stride, and which way. */
  readonly swing?: number;
}

const SKIN = 0xe9b48c;
const DARK = 0x2a3040;

function pair({ at: [x, y, z], swing = 0, ...limb }: Limb): Limb[] {
  return [1, -1].map((side) => ({ ...limb, at: [x * side, y, z], swing: swing * side }));
}

const FIGURES = {
  biped: [
    { size: [14, 2, 14], at: [0, 16, 0] },
    { size: [12, 2.4, 12], at: [0, 14, 0], colour: SKIN },
    ...pair({ size: [2.2, 0.7, 1], at: [2.8, 13.5, 6], colour: DARK }),
    { size: [13, 6, 8], at: [0, 11.6, 0] },
    ...pair({ size: [5, 5.5, 6], at: [9, 11.4, 0], swing: -1 }),
    ...pair({ size: [6, 5.8, 6.5], at: [3.2, 5.8, 0], colour: DARK, swing: 1 }),
  ],
  beast: [
    { size: [11, 8, 14], at: [0, 14, -2] },
    { size: [8, 7, 6], at: [0, 16, 7] },
    ...pair({ size: [1.6, 1.6, 1], at: [2, 14, 10], colour: DARK }),
    ...pair({ size: [3, 7, 3], at: [5, 7, 3], colour: DARK, swing: 1 }),
    ...pair({ size: [3, 7, 3], at: [5, 7, -7], colour: DARK, swing: -1 }),
  ],
  /** Wings or fins. */
  glider: [
    { size: [9, 10, 18], at: [0, 13, 1] },
    { size: [10, 2, 6], at: [0, 9, -11], colour: 0xffffff },
    ...pair({ size: [1.6, 2.4, 1], at: [2.6, 11, 10], colour: DARK }),
    ...pair({ size: [9, 1.2, 8], at: [9, 12, 1], colour: 0xffffff, swing: 0.3 }),
  ],
} satisfies Record<string, readonly Limb[]>;

export type Figure = keyof typeof FIGURES;
export const FIGURE_NAMES = Object.keys(FIGURES) as Figure[];

const GLIDERS = /^(bee|bat|parrot|allay|vex|phantom|dolphin|cod|salmon|axolotl|.*fish|.*squid)$/;

export function figureOf({ type, width, height }: EntityView): Figure {
  if (GLIDERS.test(type)) return 'glider';
  return height > width * 1.6 ? 'biped' : 'beast';
}

function limbGeometry({ size, at, colour, swing = 0 }: Limb): BufferGeometry {
  const box = new BoxGeometry(...size).translate(at[0], at[1] - size[1] / 2, at[2]).scale(1 / 16, 1 / 16, 1 / 16);
  const { position } = box.attributes;
  const vertices = Array.from({ length: position!.count }, (_, vertex) => position!.getY(vertex));
  const paint = [...new Color(colour ?? 0).toArray(), colour === undefined ? 0 : 1];
  box.setAttribute(
    'paint',
    new Float32BufferAttribute(
      vertices.flatMap(() => paint),
      4,
    ),
  );
  return box.setAttribute(
    'reach',
    new Float32BufferAttribute(
      vertices.map((y) => swing * (at[1] / 16 - y)),
      1,
    ),
  );
}

export function figureGeometry(figure: Figure): BufferGeometry {
  return mergeGeometries(FIGURES[figure].map(limbGeometry));
}

/** Limbs swing on the graphics card, by each instance's `stride`, so a walking crowd is one draw call. */
export function figureMaterial(): Material {
  const material = new MeshLambertMaterial();
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `attribute vec4 paint; attribute float reach; attribute float stride;
      ${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      `#include <begin_vertex>
      transformed.z += reach * stride * 2.0;
      vColor.rgb = mix(vColor.rgb, paint.rgb, paint.a);`,
    );
  };
  return material;
}

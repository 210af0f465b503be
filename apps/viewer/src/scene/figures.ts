import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  Float32BufferAttribute,
  type Material,
  MeshLambertMaterial,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { FIGURES, type Figure, type Limb } from './figure-models';

function limbGeometry({ size, at, colour, swing = 0, neck }: Limb): BufferGeometry {
  const box = new BoxGeometry(...size).translate(at[0], at[1] - size[1] / 2, at[2]).scale(1 / 16, 1 / 16, 1 / 16);
  const { position } = box.attributes;
  const heights = Array.from({ length: position!.count }, (_, vertex) => position!.getY(vertex));
  const attributeOf = (valuesAt: (y: number) => number[]): Float32BufferAttribute =>
    new Float32BufferAttribute(heights.flatMap(valuesAt), valuesAt(0).length);
  const paint = attributeOf(() => [...new Color(colour ?? 0).toArray(), colour === undefined ? 0 : 1]);
  const reach = attributeOf((y) => [swing * (at[1] / 16 - y)]);
  const pivot = attributeOf(() => (neck ? [0, neck.y / 16, neck.z / 16, 1] : [0, 0, 0, 0]));
  return box.setAttribute('paint', paint).setAttribute('reach', reach).setAttribute('neck', pivot);
}

export function figureGeometry(figure: Figure): BufferGeometry {
  return mergeGeometries(FIGURES[figure].map((limb: Limb) => limbGeometry(limb)));
}

/** `neck.w` is 1 for a head, and 0 for any other limb. A `pose` is a stride, a flash, a head's turn and its pitch. */
const DECLARATIONS = `attribute vec4 paint; attribute float reach; attribute vec4 neck; attribute vec4 pose;
  vec3 turnHead(vec3 v) {
    vec2 c = cos(pose.zw * neck.w), s = sin(pose.zw * neck.w);
    v.yz = vec2(v.y * c.y - v.z * s.y, v.y * s.y + v.z * c.y);
    v.xz = vec2(v.x * c.x - v.z * s.x, v.x * s.x + v.z * c.x);
    return v;
  }`;

/** A figure is stretched to its mob's box afterwards, so a head is turned in those proportions or it would shear. */
const POSING = `vec3 stretch = vec3(1.0, length(instanceMatrix[1].xyz) / length(instanceMatrix[0].xyz), 1.0);
  transformed = neck.xyz + turnHead((transformed - neck.xyz) * stretch) / stretch;
  transformed.z += reach * pose.x * 2.0;
  vColor.rgb = mix(mix(vColor.rgb, paint.rgb, paint.a), vec3(1.0, 0.03, 0.03), pose.y * 0.7);`;

/** Limbs swing and heads turn on the graphics card, by each instance's `pose`, so a walking crowd is one draw call. */
export function figureMaterial(): Material {
  const material = new MeshLambertMaterial();
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `${DECLARATIONS}\n${shader.vertexShader}`
      .replace('#include <beginnormal_vertex>', '$&\nobjectNormal = turnHead(objectNormal);')
      .replace('#include <begin_vertex>', `$&\n${POSING}`);
  };
  return material;
}

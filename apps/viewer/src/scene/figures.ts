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
  return mergeGeometries(FIGURES[figure].map((limb: Limb) => limbGeometry(limb)));
}

/** Limbs swing on the graphics card, by each instance's `pose`, so a walking crowd is one draw call. A pose is a stride and a flash. */
export function figureMaterial(): Material {
  const material = new MeshLambertMaterial();
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `attribute vec4 paint; attribute float reach; attribute vec2 pose;
      ${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      `#include <begin_vertex>
      transformed.z += reach * pose.x * 2.0;
      vColor.rgb = mix(mix(vColor.rgb, paint.rgb, paint.a), vec3(1.0, 0.03, 0.03), pose.y * 0.7);`,
    );
  };
  return material;
}

import {
  DataArrayTexture,
  DoubleSide,
  LinearMipmapLinearFilter,
  type Material,
  MeshLambertMaterial,
  type MeshLambertMaterialParameters,
  NoBlending,
  Vector3,
} from 'three';
import type { Layer } from './looks/parts';
import { PATTERN_SIZE, PATTERNS, paintPatterns } from './looks/patterns';

/** Where the land fades into the sky: the centre's x and z, and the radius at which nothing is left. */
export const horizon = { value: new Vector3() };

const patterns = new DataArrayTexture(paintPatterns(), PATTERN_SIZE, PATTERN_SIZE, PATTERNS.length);
patterns.minFilter = LinearMipmapLinearFilter;
patterns.generateMipmaps = true;
patterns.needsUpdate = true;

const VARYINGS = 'varying vec4 vTint; varying vec3 vTile; varying vec2 vFromCentre;';

/** three's Lambert material, for its lights and shadows, with the colour taken from the mesher's attributes. */
function blockMaterial(parameters: MeshLambertMaterialParameters): Material {
  const material = new MeshLambertMaterial({ premultipliedAlpha: true, ...parameters });
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, { horizon, patterns: { value: patterns } });
    shader.vertexShader = `attribute vec4 tint; attribute vec4 tile; uniform vec3 horizon; ${VARYINGS}
      ${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      `#include <begin_vertex>
      vTint = tint;
      vTile = vec3(tile.xy / 16.0, tile.z);
      vFromCentre = ((modelMatrix * vec4(position, 1.0)).xz - horizon.xy) / horizon.z;`,
    );
    shader.fragmentShader = `uniform highp sampler2DArray patterns; ${VARYINGS}
      ${shader.fragmentShader}`
      .replace(
        '#include <map_fragment>',
        `vec4 pattern = texture(patterns, vTile);
        diffuseColor *= vec4(pow(pattern.rgb * vTint.rgb, vec3(2.2)), pattern.a);
        totalEmissiveRadiance = diffuseColor.rgb * vTint.a;`,
      )
      // A leaf of grass is lit as the ground is, from whichever side it is seen.
      .replace('#include <normal_fragment_maps>', 'normal = normalize(vNormal);')
      // The canvas itself turns clear, so the fade matches whatever sky the stylesheet paints behind it.
      .replace(
        '#include <fog_fragment>',
        `gl_FragColor.a = ${material.transparent ? 'opacity' : '1.0'};
        gl_FragColor.a *= 1.0 - smoothstep(0.78, 1.0, length(vFromCentre));`,
      );
  };
  material.customProgramCacheKey = () => `block ${material.transparent}`;
  return material;
}

export const MATERIALS: Readonly<Record<Layer, Material>> = {
  // Hidden faces are never built, so a shadow cannot rely on the far side of a block.
  solid: blockMaterial({ blending: NoBlending, shadowSide: DoubleSide }),
  cutout: blockMaterial({ blending: NoBlending, side: DoubleSide, alphaTest: 0.4 }),
  clear: blockMaterial({ transparent: true, opacity: 0.66, depthWrite: false }),
};

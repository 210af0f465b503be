import type { MobSpec } from '@mobwise/world-core';

export const PLAYER: MobSpec = {
  box: { width: 0.6, height: 1.8 },
  mode: 'GROUND',
  speed: 0.2158,
  stepHeight: 0.6,
  jumpHeight: 1.25,
};

export const EYE_HEIGHT = 1.62;

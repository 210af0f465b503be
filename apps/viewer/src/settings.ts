import type { Point } from '@mobwise/protocol';

const VIEWS = ['orbit', 'top', 'follow'] as const;
export type View = (typeof VIEWS)[number];

const query = new URLSearchParams(location.search);

function numberFrom(name: string, min: number, max: number): number | undefined {
  const value = Number.parseFloat(query.get(name) ?? '');
  return Number.isNaN(value) ? undefined : Math.max(min, Math.min(max, value));
}

function pointFrom(name: string): Point | undefined {
  const [x = Number.NaN, y = Number.NaN, z = Number.NaN] = (query.get(name) ?? '').split(',').map(Number);
  return [x, y, z].every((value) => Math.abs(value) < 30_000_000) ? { x, y, z } : undefined;
}

function drawsInSoftware(): boolean {
  const gl = document.createElement('canvas').getContext('webgl2');
  const name = gl?.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(String(name));
}

const software = drawsInSoftware();
const lean = query.has('quality') ? query.get('quality') === 'low' : software;

/** What the page's address asks for, and what the machine can bear. */
export const settings = {
  at: pointFrom('at'),
  view: VIEWS.find((view) => view === query.get('view')) ?? 'orbit',
  /** Undefined leaves it to the size of the screen and of the subject. */
  distance: numberFrom('distance', 4, 400),
  /** Degrees round the vertical; 0 looks north. */
  heading: numberFrom('heading', -360, 360) ?? 20,
  /** Blocks of terrain around the camera's target. */
  radius: numberFrom('radius', 48, 256) ?? (lean ? 128 : 160),
  software,
  /** Gives up smooth edges and fine shadows for speed. */
  lean,
};

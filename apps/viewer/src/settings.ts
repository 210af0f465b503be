import type { Point } from '../protocol';

export const VIEWS = ['orbit', 'top', 'follow'] as const;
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

/** What the page's address asks for. */
export const settings = {
  at: pointFrom('at'),
  view: VIEWS.find((view) => view === query.get('view')) ?? 'orbit',
  distance: numberFrom('distance', 4, 400) ?? 105,
  /** Degrees round the vertical; 0 looks north. */
  heading: numberFrom('heading', -360, 360) ?? 32,
  /** Blocks of terrain around the camera's target. */
  radius: numberFrom('radius', 48, 256) ?? 160,
  fps: numberFrom('fps', 0.1, 240),
};

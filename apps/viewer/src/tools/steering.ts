import { Vector2 } from 'three';
import type { Send } from '../connection';
import { hasModifier, type KeyHandler } from './keyboard';

const KEYS = ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'Space'];
/** Often enough to follow a turning camera, and to keep the push from lapsing. */
const REPEAT_MILLIS = 150;

/** W, A, S, D and the space bar push the intruder, with forward being away from the camera. */
export function steerWithKeys(send: Send, heading: () => number): KeyHandler {
  const held = new Set<string>();
  const axis = (positive: string, negative: string): number => Number(held.has(positive)) - Number(held.has(negative));
  const push = (): void => {
    const { x, y } = new Vector2(axis('KeyD', 'KeyA'), axis('KeyS', 'KeyW'))
      .rotateAround(new Vector2(), -heading())
      .normalize()
      .clampScalar(-1, 1);
    send({ type: 'steer', x, z: y, jump: held.has('Space') });
  };

  addEventListener('keyup', ({ code }) => held.delete(code) && push());
  addEventListener('blur', () => held.clear());
  setInterval(() => held.size > 0 && push(), REPEAT_MILLIS);
  return (event) => {
    if (!KEYS.includes(event.code) || hasModifier(event)) return false;
    if (!held.has(event.code)) {
      held.add(event.code);
      push();
    }
    return true;
  };
}

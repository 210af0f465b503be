import { createRequire } from 'node:module';
import { Blackboard, BlackboardKey, CommonBlackboardKeys, combineSensors } from '@mobwise/cortex-sensing';
import { describe, expect, it } from 'vitest';

const ALERT = BlackboardKey.of('alert', Boolean);
const COUNT = BlackboardKey.of('count', Number);

describe('Blackboard', () => {
  it('keeps, lists and removes values, false and zero among them', () => {
    const blackboard = new Blackboard();
    blackboard.set(COUNT, 0);
    blackboard.set(ALERT, false);
    blackboard.set(BlackboardKey.of('_private'), 1);
    expect([blackboard.has(ALERT), blackboard.get(COUNT), new Blackboard().has(COUNT)]).toEqual([true, 0, false]);
    expect(Object.fromEntries(blackboard.entries())).toEqual({ alert: false, count: 0 });
    blackboard.remove(ALERT);
    expect(blackboard.entries()).toEqual([['count', 0]]);
    blackboard.clear();
    expect(blackboard.entries()).toEqual([]);
  });

  it('refuses a value of the wrong type, and reads one as nothing', () => {
    const blackboard = new Blackboard();
    expect(() => blackboard.set(ALERT, 'yes')).toThrow(/"alert"/);
    expect(() => blackboard.set('alert', true)).toThrow(/BlackboardKey.of/);
    blackboard.set(BlackboardKey.of('alert', Date), new Date(0));
    expect(blackboard.get(ALERT)).toBeUndefined();
    expect(blackboard.get(BlackboardKey.of('alert'))).toEqual(new Date(0));
  });

  it('takes keys from the CommonJS build', () => {
    const other = createRequire(import.meta.url)('@mobwise/cortex-sensing');
    expect(other.Blackboard).not.toBe(Blackboard);
    const blackboard = new other.Blackboard();
    blackboard.set(other.BlackboardKey.of('count'), 3);
    blackboard.set(CommonBlackboardKeys.LAST_SEEN_TICK, 9);
    expect([blackboard.get(COUNT), blackboard.get(other.CommonBlackboardKeys.LAST_SEEN_TICK)]).toEqual([3, 9]);
  });
});

it('combines sensors in order', () => {
  const blackboard = new Blackboard();
  const first = { tick: (_, board) => board.set(COUNT, 2) };
  const second = { tick: (_, board) => board.set(COUNT, board.get(COUNT) * 5) };
  combineSensors(first, second).tick({}, blackboard);
  expect(blackboard.get(COUNT)).toBe(10);
  expect(() => combineSensors(first, undefined)).toThrow(/sensors\[1\]/);
});

import { IdleAction } from '@mobwise/cortex-runtime';
import { BlackboardKey } from '@mobwise/cortex-sensing';
import { MobLevel } from '@mobwise/mobs';
import { NavigationSystem } from '@mobwise/nav-system';
import { describe, expect, it } from 'vitest';
import { apart, buildHut, field, MIDNIGHT, meadow, playerAt, spot, watch } from './support/field';

const asStored = (level) => JSON.parse(JSON.stringify(level));
const reopen = (level, options = {}) =>
  watch((extra) => MobLevel.fromJSON(asStored(level), { world: level.world, ...extra, ...options }));

function siege(seed = 1) {
  const made = field({ seed, timeOfDay: MIDNIGHT });
  const { world, level } = made;
  const alex = made.player(0, -40);
  for (const z of [-10, 0, 10]) {
    buildHut(world, 15, z);
    level.spawn('villager', spot(15, z));
  }
  level.spawn('iron_golem', spot(5, 16));
  level.spawn('wolf', spot(2, -20), { owner: alex });
  for (const [index, type] of ['zombie', 'zombie', 'skeleton', 'spider', 'creeper', 'cow'].entries()) {
    for (const z of [-8, 0, 8]) level.spawn(type, spot(-2 * index, z));
  }
  made.run(200);
  return { ...made, entities: [alex] };
}

const stateOf = ({ id, type, position, velocity, health, yaw, headYaw, pitch, target, controller, mind }) => ({
  ...{ id, type, health, yaw, headYaw, pitch, position: { ...position }, velocity: { ...velocity } },
  target: target?.id,
  goal: controller.active ? controller.goal : undefined,
  cooldowns: ['attack', 'shoot reload', 'wander pause'].map((name) => mind.cooldowns.remaining(name)),
});

it('replays exactly from a seed', () => {
  expect(asStored(siege(3).level)).toEqual(asStored(siege(3).level));
  expect(asStored(siege(3).level).mobs).not.toEqual(asStored(siege(4).level).mobs);
});

describe('a level that is restored in mid-siege', () => {
  it("keeps every mob's state, and saves as it was saved", () => {
    const { level, entities } = siege();
    const states = level.mobs.map(stateOf);
    for (const isInUse of [({ target }) => target, ({ goal }) => goal, ({ cooldowns }) => Math.max(...cooldowns)]) {
      expect(states.filter(isInUse).length).toBeGreaterThan(1);
    }
    const restored = reopen(level, { entities }).level;
    expect(restored.mobs.map(stateOf)).toEqual(states);
    expect(asStored(restored)).toEqual(asStored(level));
    expect(asStored(reopen(level).level)).toEqual(asStored(level));
  });

  it('plays on: a door that was half broken takes only the rest of its time', () => {
    const { level, events, entities } = siege();
    const firstBlow = events.dig[0].tick;
    const restored = reopen(level, { entities });
    const targets = level.mobs.map(({ target }) => target?.id);
    restored.run(1);
    expect(restored.level.mobs.map(({ target }) => target?.id)).toEqual(targets);
    expect(restored.run(240, () => restored.events.dig.some(({ progress }) => progress === 1))).toBe(true);
    expect(restored.level.age - firstBlow).toBeLessThan(245);
    expect(restored.run(600, () => restored.events.hurt.some(({ mob }) => mob.type === 'villager'))).toBe(true);
  });
});

it("finds the host's entities again by id, and finishes the host's trips", () => {
  const { level, run, player } = field();
  const golem = level.spawn('iron_golem', spot(0, 0), { id: 'golem' });
  golem.target = player(12, 0);
  const limits = { maxPathLength: Number.POSITIVE_INFINITY };
  level
    .spawn('pig', spot(0, 20), { brain: null, scale: 0.5, speed: 0.2, controller: { limits } })
    .controller.moveTo(spot(20, 20));
  run(5);
  const restored = reopen(level);
  const alex = playerAt(spot(12, 0));
  restored.level.track(alex);
  restored.run(120);
  const [, pig] = restored.level.mobs;
  expect(restored.events.attack[0]).toMatchObject({ attacker: restored.level.mob('golem'), victim: alex });
  expect([apart(pig.position, spot(20, 20)) < 0.6, pig.box.width]).toEqual([true, 0.45]);
  expect(restored.level.spawn('pig', spot(0, 0)).id).toBe(2);
});

it('keeps a brain of your own by name, with what it remembers', () => {
  const [NOTES, CALLBACK] = [BlackboardKey.of('notes'), BlackboardKey.of('callback')];
  const brain = { name: 'clerk', tree: new IdleAction() };
  const { level } = field();
  const { blackboard } = level.spawn('villager', spot(0, 0), { brain });
  blackboard.set(NOTES, { debts: [1, Number.POSITIVE_INFINITY] });
  blackboard.set(CALLBACK, () => {});
  const [clerk] = reopen(level, { brains: [brain] }).level.mobs;
  expect([clerk.brain, clerk.blackboard.entries()]).toEqual([brain, [['notes', blackboard.get(NOTES)]]]);
  expect(() => reopen(level)).toThrow(/mobs\[0\]\.brain.*"clerk"/);
});

describe('a document that cannot be opened', () => {
  const sound = JSON.stringify(siege().level);
  it.each([
    [/version: 2 is newer/, (json) => Object.assign(json, { version: 2 })],
    [/version/, (json) => Object.assign(json, { version: undefined })],
    [/mobs: /, (json) => Object.assign(json, { mobs: {} })],
    [/mobs\[7\]\.position\.y/, ({ mobs }) => Object.assign(mobs[7].position, { y: null })],
    [/mobs\[7\]\.health/, ({ mobs }) => Object.assign(mobs[7], { health: '20' })],
    [/mobs\[7\]\.preset/, ({ mobs }) => Object.assign(mobs[7], { preset: 'dragon' })],
    [/mobs\[7\]\.type/, ({ mobs }) => Object.assign(mobs[7], { type: 7 })],
    [/mobs\[7\].*speed/, ({ mobs }) => Object.assign(mobs[7], { speed: -1 })],
    [/mobs\[7\].*id 1 /, ({ mobs }) => Object.assign(mobs[7], { id: 1 })],
    [/mobs\[7\]\.trip/, ({ mobs }) => Object.assign(mobs[7], { trip: { goal: 'moon' } })],
    [/mobs\[7\]\.memory\.home/, ({ mobs }) => Object.assign(mobs[7].memory, { home: 'here' })],
    [/mobs\[7\]\.entities\.target/, ({ mobs }) => Object.assign(mobs[7].entities, { target: { mob: 999 } })],
    [/mobs\[7\]\.mind\.cooldowns\.attack/, ({ mobs }) => Object.assign(mobs[7].mind.cooldowns, { attack: -1 })],
  ])('names %s, and leaves no controller open', (message, damage) => {
    const json = JSON.parse(sound);
    damage(json);
    const navigation = new NavigationSystem({ parallelism: 0 });
    const open = new Set();
    const controller = navigation.controller.bind(navigation);
    navigation.controller = (...parts) => {
      const made = controller(...parts);
      const close = made.close.bind(made);
      open.add(Object.assign(made, { close: () => open.delete(made) && close() }));
      return made;
    };
    expect(() => MobLevel.fromJSON(json, { world: meadow(), navigation })).toThrow(message);
    expect(open.size).toBe(0);
  });

  it.each([null, '{}', []])('such as %j is refused', (json) => {
    expect(() => MobLevel.fromJSON(json, { world: meadow() })).toThrow(/cannot be opened/);
  });
});

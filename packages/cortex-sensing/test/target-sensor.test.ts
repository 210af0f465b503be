import {
  Blackboard,
  CommonBlackboardKeys as Keys,
  VanillaTargetPredicates as Predicates,
  TargetSensor,
} from '@mobwise/cortex-sensing';
import { describe, expect, it } from 'vitest';
import { at, scene } from './support/scene';

const hunter = (options = {}) =>
  new TargetSensor({
    selector: TargetSensor.nearestMatching(24, Predicates.players()),
    retargetInterval: 10,
    visibility: TargetSensor.lineOfSight(),
    ...options,
  });
const sighting = (blackboard) =>
  [Keys.LAST_SEEN_POS, Keys.LAST_SEEN_VELOCITY, Keys.LAST_SEEN_TICK].map((key) => blackboard.get(key));
const NO_SIGHTING = [undefined, undefined, undefined];

describe('choosing a target', () => {
  it('takes the nearest match and records it, on the first tick', () => {
    const { spawn, sense, blackboard } = scene();
    spawn('cow', 1, 0);
    spawn('player', 2, 0, { alive: false });
    spawn('player', 9, 0);
    const near = spawn('minecraft:player', 0, 5);
    sense(hunter());
    expect(blackboard.get(Keys.TARGET)).toBe(near);
    expect(blackboard.get(Keys.LAST_KNOWN_TARGET_POS)).toEqual(near.position);
    expect(sighting(blackboard)).toEqual([near.position, near.velocity, 1]);
  });

  it('searches a sphere, edge included, and not a box', () => {
    const { spawn, sense, blackboard } = scene();
    const sensor = hunter();
    spawn('player', 20, 20);
    sense(sensor, 10);
    expect(blackboard.has(Keys.TARGET)).toBe(false);
    const edge = spawn('player', -24, 0);
    sense(sensor, 10);
    expect(blackboard.get(Keys.TARGET)).toBe(edge);
  });

  it('never takes the agent itself, even through a copy of it', () => {
    const { agent, blackboard } = scene();
    hunter({ selector: TargetSensor.nearestMatching(8, () => true) }).tick({ ...agent }, blackboard);
    expect(blackboard.has(Keys.TARGET)).toBe(false);
  });

  it('keeps a valid target, however far it goes and whoever comes nearer', () => {
    const { spawn, move, sense, blackboard } = scene();
    const [sensor, first] = [hunter(), spawn('player', 9, 0)];
    sense(sensor);
    spawn('player', 1, 0);
    move(first, 90, 0);
    sense(sensor, 30);
    expect(blackboard.get(Keys.TARGET)).toBe(first);
  });

  it.each([
    ['dies', (target) => Object.assign(target, { alive: false })],
    ['becomes invalid', (target) => Object.assign(target, { gameMode: 'creative' })],
    ['leaves the level', (target, level) => level.entities.remove(target)],
  ])('chooses again at once when the target %s', (_, change) => {
    const { spawn, sense, blackboard, level } = scene();
    const [sensor, first, second] = [hunter({ retargetInterval: 1000 }), spawn('player', 3, 0), spawn('player', 9, 0)];
    sense(sensor);
    change(first, level);
    sense(sensor);
    expect(blackboard.get(Keys.TARGET)).toBe(second);
    expect(blackboard.get(Keys.LAST_SEEN_POS)).toEqual(second.position);
  });

  it.each([
    ['numbers', (n) => n],
    ['round numbers', (n) => n * 10],
    ['strings', (n) => `guard-${n}`],
  ])('runs the selector once an interval, spread over ticks, for ids that are %s', (_, idOf) => {
    const { agent, level } = scene();
    const scans = Array(31).fill(0);
    const sensor = hunter({ selector: () => void scans[level.tick]++ });
    const crowd = Array.from({ length: 500 }, (_, n) => [{ ...agent, id: idOf(n) }, new Blackboard()]);
    for (level.tick = 0; level.tick <= 30; level.tick++) for (const member of crowd) sensor.tick(...member);
    expect(scans.reduce((sum, count) => sum + count)).toBe(500 * 4);
    expect(Math.max(...scans.slice(1))).toBeLessThan(75);
  });

  it("works with a host's own entity query, however loose", () => {
    const { spawn, agent, level, blackboard } = scene();
    const all = [spawn('player', 30, 0), spawn('cow', 1, 0), spawn('player', 7, 0)];
    hunter().tick({ ...agent, level: { ...level, entities: { within: () => all } } }, blackboard);
    expect(blackboard.get(Keys.TARGET)).toBe(all[2]);
  });

  it('tracks a target that the host sets', () => {
    const { spawn, sense, blackboard } = scene();
    const sensor = hunter();
    spawn('player', 2, 0);
    sense(sensor);
    const attacker = spawn('player', 30, 0);
    blackboard.set(Keys.TARGET, attacker);
    sense(sensor, 20);
    expect(blackboard.get(Keys.LAST_SEEN_TARGET)).toBe(attacker);
  });
});

describe('sightings', () => {
  it('freeze as copies when sight is lost, while the last known position goes on', () => {
    const { spawn, move, sense, blackboard, wallAt } = scene();
    const [sensor, player] = [hunter(), spawn('player', 5, 0, { velocity: at(0.2, 0, 0) })];
    wallAt(7);
    sense(sensor, 3);
    move(player, 9, 0);
    player.velocity.x = -1;
    sense(sensor, 20);
    expect(sighting(blackboard)).toEqual([at(5.5, 64, 0.5), at(0.2, 0, 0), 3]);
    expect(blackboard.get(Keys.LAST_KNOWN_TARGET_POS)).toEqual(at(9.5, 64, 0.5));
    expect(blackboard.get(Keys.TARGET_VISIBLE)).toBe(false);
  });

  it('are never written without a visibility predicate', () => {
    const { spawn, sense, blackboard } = scene();
    spawn('player', 5, 0);
    sense(hunter({ visibility: undefined }), 20);
    expect(blackboard.entries().map(([name]) => name)).toEqual(['target', 'last_known_target_pos']);
  });

  it('do not pass from one target to the next', () => {
    const { spawn, sense, blackboard, wallAt } = scene();
    const [sensor, seen, hidden] = [hunter(), spawn('player', 2, 0), spawn('player', 9, 0)];
    wallAt(7);
    sense(sensor);
    seen.gameMode = 'spectator';
    sense(sensor);
    expect(blackboard.get(Keys.TARGET)).toBe(hidden);
    expect(sighting(blackboard)).toEqual(NO_SIGHTING);
  });

  it.each([
    ['in sight', false],
    ['out of sight', true],
  ])('after a death %s, remain: %s', (_, isHidden) => {
    const { spawn, sense, blackboard, wallAt } = scene();
    const [sensor, player] = [hunter(), spawn('player', 5, 0)];
    sense(sensor);
    if (isHidden) wallAt(2);
    sense(sensor);
    player.alive = false;
    sense(sensor);
    expect([blackboard.has(Keys.TARGET), blackboard.has(Keys.LAST_SEEN_POS)]).toEqual([false, isHidden]);
  });
});

describe('forgetting', () => {
  it('by range does not take the target straight back', () => {
    const { spawn, move, sense, blackboard } = scene();
    const [sensor, player] = [hunter({ forgetBeyond: 10 }), spawn('player', 10, 0)];
    sense(sensor);
    expect(blackboard.get(Keys.TARGET)).toBe(player);
    move(player, 11, 0);
    for (const ticks of [1, 20]) {
      sense(sensor, ticks);
      expect(blackboard.has(Keys.TARGET)).toBe(false);
    }
  });

  it('by time unseen keeps the sighting, and then takes only a target in sight', () => {
    const { spawn, sense, blackboard, wallAt } = scene();
    const [sensor, player] = [hunter({ forgetAfterUnseenTicks: 5 }), spawn('player', 4, 0)];
    sense(sensor);
    wallAt(2);
    sense(sensor, 5);
    expect(blackboard.get(Keys.TARGET)).toBe(player);
    sense(sensor);
    expect([blackboard.has(Keys.TARGET), blackboard.get(Keys.LAST_SEEN_TICK)]).toEqual([false, 1]);
    const farther = spawn('player', -15, 0);
    sense(sensor, 10);
    expect(blackboard.get(Keys.TARGET)).toBe(farther);
  });
});

describe('bad options', () => {
  it.each([
    ...[0, -1, 1.5, Number.NaN].map((retargetInterval) => ({ retargetInterval })),
    ...[-1, Number.NaN].flatMap((value) => [{ forgetBeyond: value }, { forgetAfterUnseenTicks: value }]),
    { forgetAfterUnseenTicks: 5, visibility: undefined },
    { selector: undefined },
    { visibility: true },
  ])('%o throws an error that names the option', (options) => {
    expect(() => hunter(options)).toThrow(Object.keys(options)[0]);
  });

  it.each([-1, Number.NaN, '8'])('a range or field of view of %o does too', (value) => {
    expect(() => TargetSensor.nearestMatching(value, () => true)).toThrow(/range/);
    expect(() => TargetSensor.lineOfSight({ range: value })).toThrow(/range/);
    expect(() => TargetSensor.lineOfSight({ fieldOfView: value })).toThrow(/fieldOfView/);
  });
});

describe('VanillaTargetPredicates', () => {
  const anyVanilla = Predicates.players().or(Predicates.abstractVillagers()).or(Predicates.ironGolems());

  it.each([
    ['player', {}, true],
    ['player', { gameMode: 'adventure' }, true],
    ['player', { gameMode: 'creative' }, false],
    ['player', { gameMode: 3 }, false],
    ['player', { alive: false }, false],
    ['villager', {}, true],
    ['wandering_trader', {}, true],
    ['iron_golem', {}, true],
    ['zombie_villager', {}, false],
  ])('composed, judge a %s %o as %s in either spelling', (type, extra, expected) => {
    const { spawn } = scene();
    for (const spelling of [type, `minecraft:${type}`]) expect(anyVanilla(spawn(spelling, 1, 1, extra))).toBe(expected);
    expect(anyVanilla(spawn(`mod:${type}`, 1, 1, extra))).toBe(false);
  });

  it('take a baby turtle only on land', () => {
    const { spawn, agent, world } = scene();
    world.setBlock(at(3, 64, 0), 'water');
    const turtles = [
      spawn('turtle', 1, 0, { baby: true }),
      spawn('turtle', 2, 0),
      spawn('turtle', 3, 0, { baby: true }),
    ];
    expect(turtles.map((turtle) => Predicates.babyTurtlesOnLand()(turtle, agent))).toEqual([true, false, false]);
  });

  it('hide nothing from a scan when composed with plain functions, or negated', () => {
    const { spawn, agent } = scene();
    const cow = spawn('cow', 3, 0);
    const isCow = (entity) => entity.type === 'cow';
    for (const validity of [
      Predicates.players().or(isCow),
      Predicates.players().negate(),
      Predicates.matching(isCow),
    ]) {
      expect(TargetSensor.nearestMatching(8, validity)(agent, new Blackboard())).toBe(cow);
    }
  });
});

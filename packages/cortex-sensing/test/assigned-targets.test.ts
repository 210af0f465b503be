import {
  Blackboard,
  combineSensors,
  HearingSensor,
  CommonBlackboardKeys as Keys,
  VanillaTargetPredicates as Predicates,
  TargetSensor,
} from '@mobwise/cortex-sensing';
import { describe, expect, it } from 'vitest';
import { at, scene } from './support/scene';

const hunter = (options = {}) =>
  new TargetSensor({
    selector: TargetSensor.nearestMatching(24, Predicates.players()),
    visibility: TargetSensor.lineOfSight(),
    ...options,
  });

describe('a target that the host sets', () => {
  it('holds, though the selector would refuse it and take another', () => {
    const { spawn, sense, blackboard } = scene();
    const [sensor, player, wolf] = [hunter(), spawn('player', 2, 0), spawn('wolf', 9, 0)];
    blackboard.set(Keys.TARGET, wolf);
    sense(sensor, 100);
    expect(blackboard.get(Keys.TARGET)).toBe(wolf);
    wolf.alive = false;
    sense(sensor);
    expect(blackboard.get(Keys.TARGET)).toBe(player);
  });

  it('gives a place to search though it is hidden, and is forgotten later for each new blow', () => {
    const { spawn, move, sense, blackboard, wallAt } = scene();
    const [sensor, wolf] = [hunter({ forgetAfterUnseenTicks: 20 }), spawn('wolf', 9, 0)];
    wallAt(5);
    for (const x of [9, 12]) {
      move(wolf, x, 0);
      TargetSensor.assignTarget(blackboard, wolf);
      sense(sensor);
      move(wolf, 20, 0);
      sense(sensor, 15);
      expect([blackboard.get(Keys.TARGET), blackboard.get(Keys.LAST_SEEN_POS)]).toEqual([wolf, at(x + 0.5, 64, 0.5)]);
    }
    sense(sensor, 10);
    expect([blackboard.has(Keys.TARGET), blackboard.has(Keys.LAST_SEEN_POS)]).toEqual([false, true]);
  });

  it('from beyond the range of forgetting has time to come within it', () => {
    const { spawn, sense, blackboard } = scene();
    const sensor = hunter({ forgetBeyond: () => 10 });
    blackboard.set(Keys.TARGET, spawn('skeleton', 15, 0));
    sense(sensor, 150);
    expect(blackboard.has(Keys.TARGET)).toBe(true);
    sense(sensor, 60);
    expect(blackboard.has(Keys.TARGET)).toBe(false);
  });
});

describe('hearing', () => {
  function neighbours() {
    const made = scene();
    const hearing = new HearingSensor();
    const sensor = combineSensors(hearing, hunter({ selector: () => undefined }));
    const agents = [
      ['zombie', 5],
      ['zombie', 6],
      ['zombie', 30],
      ['cow', 7],
    ].map(([type, x]) => ({
      agent: Object.assign(made.spawn(type, x, 0), { level: made.level }),
      board: new Blackboard(),
    }));
    const busyWith = made.spawn('villager', 3, 3);
    agents[1].board.set(Keys.TARGET, busyWith);
    const read = (key) =>
      agents.map(({ agent, board }) => {
        sensor.tick(agent, board);
        return board.get(key);
      });
    return { ...made, hearing, agents, busyWith, read };
  }

  it('carries a noise to those in range who have no target and did not make it', () => {
    const { hearing, level, agents, read } = neighbours();
    hearing.report(level, at(0, 64, 0), { range: 10, source: agents[3].agent });
    expect(read(Keys.HEARD_NOISE)).toEqual([true, undefined, undefined, undefined]);
    expect(read(Keys.LAST_SEEN_POS)[0]).toEqual(at(0, 64, 0));
  });

  it('carries an alert to allies in range who have no target, whatever noise comes after', () => {
    const { hearing, level, spawn, busyWith, read } = neighbours();
    const [caller, player] = [Object.assign(spawn('zombie', 0, 1), { level }), spawn('player', -3, 0)];
    hearing.alert(caller, player);
    hearing.report(level, at(0, 64, 0));
    expect(read(Keys.TARGET).map((target) => target?.id)).toEqual([player.id, busyWith.id, undefined, undefined]);
  });
});

import { afterAll, beforeAll, describe, it, vi } from 'vitest';
import { startSquid } from './support/squid';

const until = <T>(holds: () => T) => vi.waitUntil(holds, { timeout: 100_000, interval: 10 });
const VERSIONS = process.env.MOBWISE_SQUID_VERSIONS?.split(',') ?? ['1.13.2', '1.21.4'];

describe.concurrent.each(VERSIONS)('on %s', (version) => {
  let squid: Awaited<ReturnType<typeof startSquid>>;
  beforeAll(async () => {
    squid = await startSquid(version, version === '1.13.2' ? 'addPlugin' : 'mobwise');
  });
  afterAll(() => squid.close());

  it('a summoned zombie comes round lava in small steps, facing its prey, and kills it', async ({ expect }) => {
    const { bot, onServer, at, sees, record } = await squid.join();
    const [swings, pushes] = [record('animation'), record('entity_velocity')];
    await onServer(({ level, player, at }) => {
      level.world.fill(at(5, -1, -4), at(5, -1, 4), 'lava');
      player.updateHealth(5);
      player.setGameMode(1);
    });
    bot.chat('/summon zombie');
    await until(() => sees('zombie')[0]);
    await onServer(({ serv, mobs, at }) => serv.mobwise.entityOf(mobs()[0]).teleport(at(11, 0, 0)));
    const zombie = await until(() => sees('zombie').find(({ position }) => position.x > at(7, 0, 0).x));
    const trail = [zombie.position.clone()];
    bot.on('entityMoved', (entity) => void (entity === zombie && trail.push(entity.position.clone())));
    await onServer(({ player }) => player.setGameMode(0));

    await until(() => bot.health < 5);
    const steps = trail.slice(1).map((place, nth) => place.distanceTo(trail[nth]));
    expect(Math.max(...steps)).toBeLessThan(0.6);
    const crossing = trail.filter(({ x }) => Math.abs(x - at(5, 0, 0).x) < 0.2);
    expect(crossing.map(({ z }) => Math.abs(z - at(0, 0, 0).z) > 4)).toContain(true);
    expect(crossing.filter(({ z }) => Math.abs(z - at(0, 0, 0).z) < 4)).toEqual([]);
    // mineflayer's yaw is 0 towards -z, and turns towards -x.
    const { x, z } = at(0, 0, 0).minus(zombie.position).normalize();
    expect(-Math.sin(zombie.headYaw) * x - Math.cos(zombie.headYaw) * z).toBeGreaterThan(0.7);
    await until(() => swings.some(({ entityId, animation }) => entityId === zombie.id && animation === 0));
    await until(() => pushes.some(({ entityId }) => entityId === bot.entity.id));

    // The bot respawns by itself, and is shown the zombie again.
    await until(() => sees('zombie').some((each) => each !== zombie));
    expect(await onServer(({ mobs, errors }) => [mobs()[0].remove(), errors])).toEqual([true, []]);
  });

  it('a player hits a mob within reach, which flinches, dies and is taken away', async ({ expect }) => {
    const { bot, onServer, sees } = await squid.join();
    const events = [];
    for (const event of ['entityHurt', 'entityDead', 'entityGone'] as const) {
      bot.on(event, (entity) => void (entity.name?.toLowerCase() === 'cow' && events.push(event)));
    }
    await onServer(({ level, at }) => void level.spawn('cow', at(14, 0, 0), { brain: null, health: 2 }));
    bot.attack(await until(() => sees('cow')[0]));
    bot.chat('/ping');
    await new Promise((resolve) => bot.on('messagestr', (text) => text.includes('pong') && resolve(text)));
    for (const health of [2, 1]) {
      const before = await onServer(async ({ mobs, at, ticks }) => {
        await ticks(15);
        mobs()[0].teleport(at(2, 0, 0));
        return mobs()[0].health;
      });
      expect(before).toBe(health);
      await until(() => sees('cow')[0]?.position.distanceTo(bot.entity.position) < 3);
      bot.attack(sees('cow')[0]);
      await until(() => events.filter((event) => event === 'entityHurt').length === 3 - health);
    }
    await until(() => events.at(-1) === 'entityGone' && events.includes('entityDead'));
    const left = await onServer(({ serv, mobs }) => [
      mobs(),
      Object.values(serv.entities).filter(({ name }) => /cow/i.test(name)),
    ]);
    expect(left).toEqual([[], []]);
  });

  it('doors open for a villager and a player, and a zombie breaks one', async ({ expect }) => {
    const { bot, onServer, at, record } = await squid.join();
    const cracks = record('block_break_animation');
    await onServer(async ({ serv, level, player, at, ticks }) => {
      level.world.fill(at(-2, 0, -2), at(2, 3, 2), 'stone');
      level.world.fill(at(-1, 0, -1), at(1, 2, 1), 'air');
      const isOld = !serv.registry.version['>=']('1.13');
      for (const [y, half] of ['lower', 'upper'].entries()) {
        if (isOld) await serv.setBlock(serv.overworld, at(2, y, 0).floored(), (64 << 4) | (y * 8));
        else level.world.setBlock(at(2, y, 0), `oak_door[facing=east,half=${half}]`);
      }
      await ticks(1);
      player.setGameMode(1);
    });
    const door = () => bot.blockAt(at(2, 0, 0));
    const shut = (await until(() => door().name.endsWith('door') && door())).stateId;
    const states = [];
    bot.on('blockUpdate', (_, block) => void (block.position.equals(door().position) && states.push(block.stateId)));

    const reason = await onServer(async ({ level, at }) => {
      const villager = level.spawn('villager', at(6, 0, 0), { brain: null });
      const { reason } = await villager.controller.goto(at(-1, 0, 1));
      villager.remove();
      return reason;
    });
    expect(reason).toBe('ARRIVED');
    await until(() => states.some((state) => state !== shut));
    for (const click of [0, 1]) {
      const before = door().stateId;
      if (click === 1 && before === shut) break;
      await bot.activateBlock(door());
      await until(() => door().stateId !== before);
    }
    expect(door().stateId).toBe(shut);

    await onServer(({ serv, level, player, at }) => {
      player.setGameMode(0);
      level.on('attack', ({ victim, cancel }) => serv.mobwise.entityOf(victim) === player && cancel());
      level.spawn('zombie', at(5, 0, 0)).target = serv.mobwise.sensed(player);
    });
    await until(() => door().name === 'air' && bot.blockAt(at(2, 1, 0)).name === 'air');
    expect(new Set(cracks.map(({ destroyStage }) => destroyStage)).size).toBeGreaterThan(5);
    // The listener cancels its blows.
    const health = await onServer(async ({ level, mobs, player, ticks }) => {
      await new Promise((resolve) => level.on('attack', ({ attacker }) => attacker === mobs()[0] && resolve()));
      await ticks(2);
      mobs()[0].remove();
      return player.health;
    });
    expect(health).toBe(20);
  });

  it('mobs lose a player who changes world or leaves, and wait in chunks that have unloaded', async ({ expect }) => {
    const { bot, onServer, sees, record } = await squid.join();
    const spawns = record('spawn_entity');
    await onServer(async ({ level, at, until, player }) => {
      player.updateHealth(1000);
      const skeleton = level.spawn('skeleton', at(9, 0, 0));
      await until(() => skeleton.target);
    });
    // An arrow names its shooter.
    await until(() => sees('skeleton').some(({ id }) => spawns.some(({ objectData }) => objectData === id)));

    const stayed = await onServer(async ({ serv, player, mobs, at, ticks }) => {
      await player.changeWorld(serv.netherworld, { dimension: -1 });
      for (const { chunkX, chunkZ } of serv.overworld.getColumns()) {
        if (Math.abs(chunkZ * 16 - at(0, 0, 0).z) < 100) serv.overworld.unloadColumn(Number(chunkX), Number(chunkZ));
      }
      serv.spawnMob(
        serv.registry.entitiesArray.find(({ name }) => /^zombie$/i.test(name)).id,
        player.world,
        at(6, 0, 0),
      );
      await ticks(2);
      const [skeleton] = mobs();
      const place = JSON.stringify(skeleton.position);
      await ticks(20);
      return {
        target: skeleton.target ?? null,
        hasMoved: JSON.stringify(skeleton.position) !== place,
        alive: skeleton.alive,
      };
    });
    expect(stayed).toEqual({ target: null, hasMoved: false, alive: true });
    await until(() => sees('zombie')[0] && sees('skeleton').length === 0);

    await onServer(({ serv, until }) => until(() => serv.mobwise.levelOf(serv.netherworld).mobs[0].target));
    bot.quit();
    const left = await onServer(async ({ serv, until, errors }) => {
      const [zombie] = serv.mobwise.levelOf(serv.netherworld).mobs;
      const { id } = serv.mobwise.entityOf(zombie);
      await until(() => zombie.target === undefined);
      serv.mobwise.closeWorld(serv.netherworld);
      return { isListed: id in serv.entities, errors };
    });
    expect(left).toEqual({ isListed: false, errors: [] });
  });

  it.sequential('a mob that cannot be shown is not kept, and the log says why', async ({ expect }) => {
    const { bot, onServer, sees } = await squid.join();
    const refused = await onServer(({ level, at, errors }) => [
      level.spawn('player', at(3, 0, 0)).alive,
      errors.splice(0),
    ]);
    expect(refused).toEqual([false, [expect.stringContaining('no mob called "player"')]]);

    bot.chat('/summonMany 60 pig');
    await new Promise((resolve) => bot.on('messagestr', (text) => text.includes('Too many mobs') && resolve(text)));
    const count = await onServer(({ mobs }) => mobs().length);
    await until(() => sees('pig').length === count);
    await onServer(({ serv, mobs }) => {
      for (const mob of mobs()) serv.destroyEntity(serv.mobwise.entityOf(mob));
    });
    await onServer(({ mobs, until }) => until(() => mobs().length === 0));
    await until(() => sees('pig').length === 0);
  });
});

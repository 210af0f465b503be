import type { Point } from '@mobwise/world-core';
import type { Species } from './entities/species';
import type { SquidEntity, SquidPlayer, SquidServer, SquidWorld } from './squid-types';

export type Spawn = (preset: string, world: SquidWorld, position: Point, yaw: number) => SquidEntity | undefined;

const TOO_MANY = 'Too many mobs !';

/** Gives a command a new action. Where that returns false, the old one runs. */
function intercept<Parsed>(
  serv: SquidServer,
  name: string,
  action: (parsed: Parsed, player: SquidPlayer) => string | boolean,
): void {
  const params = serv.commands.find(name)?.[0].params;
  if (params === undefined) return;
  const original = params.action;
  params.action = (parsed: never, context) => {
    const reply = action(parsed, context.player);
    if (reply === false) return original(parsed, context);
    return reply === true ? undefined : reply;
  };
}

/**
 * Makes `serv.spawnMob`, /summon and /summonMany give mobs that think. The commands need their own repair, because from
 * 1.19 on flying-squid takes most mobs for some other kind of entity and summons nothing.
 */
export function takeOverSummoning(serv: SquidServer, species: Species, spawn: Spawn): void {
  const { spawnMob } = serv;
  serv.spawnMob = (type, world, position, options) => {
    const preset = species.presetWithId(type);
    if (preset === undefined) return spawnMob(type, world, position, options);
    const entity = spawn(preset, world, position, ((options?.yaw ?? 0) * Math.PI) / 128);
    if (entity === undefined) throw new Error(TOO_MANY);
    return entity;
  };

  const summon = (name: string, count: number, { world, position }: SquidPlayer): string | boolean => {
    const preset = species.presetNamed(name.trim());
    if (preset === undefined) return false;
    for (let nth = 0; nth < count; nth++) if (spawn(preset, world, position, 0) === undefined) return TOO_MANY;
    return true;
  };
  intercept(serv, 'summon', (name: string, player) => summon(name, 1, player));
  intercept(serv, 'summonMany', ({ name, number }: { name: string; number: string }, player) =>
    /^\d{1,4}$/.test(number) ? summon(name, Number(number), player) : 'The number must be from 0 to 9999',
  );
}

import type { SquidPlayer, SquidServer } from '../squid-types';

const GAME_MODES = ['survival', 'creative', 'adventure', 'spectator'];
const NETHER = -1;

/** Mobs kill players, and flying-squid 1.12 cannot bring one back to life without these two repairs. */
export function repairRespawning(serv: SquidServer, player: SquidPlayer): void {
  // It expects a number here, where minecraft-protocol now gives a name.
  player._client.prependListener('client_command', (packet: Record<string, unknown>) => {
    for (const field of ['actionId', 'payload']) if (packet[field] === 'perform_respawn') packet[field] = 0;
  });

  // Its respawn packet, which it also sends for a change of world, lacks the fields that 1.20.5 brought.
  const worldState = serv.registry.loginPacket?.worldState;
  if (worldState === undefined) return;
  player._sendRespawn = (_difficulty, gameMode = player.gameMode) => {
    const name = serv.dimensionNames[player.world === serv.netherworld ? NETHER : 0];
    const state = { ...worldState, name, gamemode: GAME_MODES[gameMode] };
    player._client.write('respawn', { worldState: state, copyMetadata: 0 });
  };
}

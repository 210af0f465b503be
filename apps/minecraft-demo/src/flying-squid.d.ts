// flying-squid ships no types. These are what the demo uses beyond the plugin's own.
declare module 'flying-squid' {
  import type { SquidPlayer, SquidServer, SquidWorld } from '@mobwise/flying-squid';
  import type { Vec3 } from 'vec3';

  export interface Column {
    skyLightMask: unknown;
    skyLightSections: unknown;
    setBlockStateId(position: { x: number; y: number; z: number }, stateId: number): void;
    setSkyLight(position: { x: number; y: number; z: number }, level: number): void;
  }

  export interface World extends SquidWorld {
    chunkGenerator(chunkX: number, chunkZ: number): Column;
    setLoadedColumn(chunkX: number, chunkZ: number, column: Column): void;
    unloadColumn(chunkX: number, chunkZ: number): void;
  }

  export interface Command {
    readonly base: string;
    readonly info: string;
    readonly usage: string;
    action(text: string, context: { readonly player?: SquidPlayer & { chat(line: string): void } }): unknown;
  }

  export interface Server extends SquidServer {
    readonly overworld: World;
    readonly listeningPort: number;
    readonly commands: SquidServer['commands'] & { add(command: Command): void };
    time: number;
    getSpawnPoint(world: SquidWorld): Promise<Vec3>;
    broadcast(line: string): void;
    info(line: string): void;
  }

  const squid: { readonly testedVersions: readonly string[]; createMCServer(settings: object): Server };
  export default squid;
}

import type { Limits } from './limits';
import type { Effect, EntityView, Inspection, Marker, Point, Probe, RouteNode, Scene, Stats } from './views';

export interface Progress {
  /** Such as `'Reading chunks'`. */
  readonly stage: string;
  /** From 0 to 1. */
  readonly fraction: number;
}

/** Something that the game tells everyone who is watching. */
export interface Notice {
  readonly text?: string;
  /** Where to point the camera. */
  readonly focus?: Point;
  /** How far the subject reaches from `focus`, in blocks: sideways, and upwards. */
  readonly extent?: { readonly radius: number; readonly height: number };
  /** The side to look from, in degrees: 0 looks north, and 90 west. */
  readonly heading?: number;
  /** An entity worth selecting. */
  readonly select?: number;
  /** Replaces the markers on show; an empty list clears them. */
  readonly markers?: readonly Marker[];
  /** Whether the show takes place at night. It holds until the next notice with `markers`. */
  readonly night?: boolean | undefined;
}

export interface StateMessage {
  readonly type: 'state';
  readonly tick: number;
  readonly paused: boolean;
  readonly entities: readonly EntityView[];
}

export interface BlockKind {
  /** With its namespace and every property. */
  readonly state: string;
  /** Collision boxes: min x, y, z and then max x, y, z, from the cell's lowest corner. */
  readonly shape: readonly (readonly number[])[];
}

export interface SectionRuns {
  /** In sections. */
  readonly y: number;
  /** Count, block, count, block… for 4,096 cells, with x changing fastest, then z, then y. */
  readonly runs: readonly number[];
}

/** In these a block is its place in the palette, which only grows. Block 0 is air. */
export type TerrainMessage =
  | { readonly type: 'palette'; readonly first: number; readonly blocks: readonly BlockKind[] }
  /** Replaces the chunk. Sections that are left out are air. */
  | { readonly type: 'chunk'; readonly x: number; readonly z: number; readonly sections: readonly SectionRuns[] }
  /** `cells` is x, y, z, block, x, y, z, block… */
  | { readonly type: 'edits'; readonly cells: readonly number[] }
  | { readonly type: 'unload'; readonly x: number; readonly z: number };

export interface RouteUpdate {
  readonly id: number;
  /** The index of the node that the entity is heading for. */
  readonly next: number;
  /** Left out if they are the same as in the previous `routes` message. */
  readonly nodes?: readonly RouteNode[];
}

export type ServerMessage =
  /** Always first. Without a scene the world is still loading: `loading` messages follow, and then `scene`. */
  | {
      readonly type: 'hello';
      readonly protocol: number;
      /** Differs each time a server starts. Entities' ids and the tick count hold only within one run. */
      readonly run: string;
      readonly limits: Limits;
      readonly scene?: Scene;
    }
  | ({ readonly type: 'loading' } & Progress)
  | { readonly type: 'scene'; readonly scene: Scene }
  | StateMessage
  | TerrainMessage
  /** Replaces the routes on show: the selected entity's, and those nearest the centre of the area. */
  | { readonly type: 'routes'; readonly routes: readonly RouteUpdate[] }
  /** `inspection` is null once the entity is gone. Until then `entity` says where it is, even outside the area. */
  | {
      readonly type: 'inspection';
      readonly id: number;
      readonly inspection: Inspection | null;
      readonly entity?: EntityView | undefined;
    }
  | { readonly type: 'effects'; readonly effects: readonly Effect[] }
  | ({ readonly type: 'stats' } & Stats)
  | ({ readonly type: 'probe' } & Probe)
  | ({ readonly type: 'notice' } & Notice)
  /** A line of a command's output. */
  | { readonly type: 'reply'; readonly text: string }
  | { readonly type: 'error'; readonly message: string };

import type { Steerable, VoxelWorld } from '@mobwise/world-core';
import { CrowdGrid } from '../crowd/crowd-grid';
import type { RequestRouter } from '../requests/request-router';
import { type ControllerOptions, settingsOf } from '../settings';
import { EditIndex } from './edit-index';
import { NavigationController } from './navigation-controller';
import { NavigationStateMachine, type Surroundings } from './navigation-state-machine';

interface Population extends Surroundings {
  readonly controllers: Set<NavigationController>;
  readonly stopListening: () => void;
}

/** A system's open controllers, world by world. It lets go of a world with its last controller. */
export class ControllerRegistry {
  private readonly byWorld = new Map<VoxelWorld, Population>();

  constructor(private readonly router: RequestRouter) {}

  create(mob: Steerable, options: ControllerOptions = {}): NavigationController {
    if (this.router.closed) throw new Error('The navigation system is closed');
    const settings = settingsOf(mob, options);
    const { world } = mob;
    const population = this.byWorld.get(world) ?? this.populate(world);
    const { controllers } = population;
    const machine = new NavigationStateMachine(mob, settings, population);
    const controller = new NavigationController(mob, machine, this.router, () => {
      controllers.delete(controller);
      if (controllers.size > 0) return;
      population.stopListening();
      this.byWorld.delete(world);
    });
    controller.pace = options.pace ?? 1;
    controllers.add(controller);
    return controller;
  }

  /** Closes every controller, whatever their listeners do. Returns the errors that those threw. */
  close(): unknown[] {
    const errors: unknown[] = [];
    for (const { controllers } of this.byWorld.values()) {
      for (const controller of controllers) {
        try {
          controller.close();
        } catch (error) {
          errors.push(error);
        }
      }
    }
    return errors;
  }

  private populate(world: VoxelWorld): Population {
    const edits = new EditIndex();
    const stopListening = world.onChange((change) => edits.announce(change));
    const population = {
      router: this.router,
      crowd: new CrowdGrid(),
      edits,
      controllers: new Set<NavigationController>(),
      stopListening,
    };
    this.byWorld.set(world, population);
    return population;
  }
}

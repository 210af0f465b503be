import type { Steerable, VoxelWorld } from '@mobwise/world-core';
import { storeOf } from '@mobwise/world-core/internal';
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

/** Closes each controller, whatever their listeners do. Returns the errors that those threw. */
function closeAll(controllers: Iterable<NavigationController>): unknown[] {
  const errors: unknown[] = [];
  for (const controller of controllers) {
    try {
      controller.close();
    } catch (error) {
      errors.push(error);
    }
  }
  return errors;
}

/** A system's open controllers, world by world. They close with their world, and it is let go with the last. */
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

  /** Closes every controller. Returns the errors that their listeners threw. */
  close(): unknown[] {
    return [...this.byWorld.values()].flatMap(({ controllers }) => closeAll(controllers));
  }

  private populate(world: VoxelWorld): Population {
    const edits = new EditIndex();
    const controllers = new Set<NavigationController>();
    const stopHearingEdits = world.onChange((change) => edits.announce(change));
    const stopHearingClose = storeOf(world).onClose(() => {
      const errors = closeAll(controllers);
      if (errors.length > 0) throw errors[0];
    });
    const stopListening = (): void => {
      stopHearingEdits();
      stopHearingClose();
    };
    const population = { router: this.router, crowd: new CrowdGrid(), edits, controllers, stopListening };
    this.byWorld.set(world, population);
    return population;
  }
}

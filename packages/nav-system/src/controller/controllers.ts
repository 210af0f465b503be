import type { Steerable, VoxelWorld } from '@mobwise/world-core';
import type { Routing } from '../routing/route-line';
import { Traffic } from '../traffic/traffic';
import { NavigationController } from './navigation-controller';
import { type ControllerOptions, requirePace, settingsOf } from './options';

interface Population {
  readonly traffic: Traffic;
  readonly controllers: Set<NavigationController>;
}

/** A system's open controllers, world by world. A world is let go of with its last controller. */
export class Controllers {
  private readonly byWorld = new Map<VoxelWorld, Population>();

  constructor(private readonly routing: Routing) {}

  create(mob: Steerable, options: ControllerOptions = {}): NavigationController {
    if (this.routing.closed) throw new Error('The navigation system is closed');
    const settings = settingsOf(mob, options);
    const pace = requirePace(options.pace ?? 1);
    const { world } = mob;
    const { traffic, controllers } = this.populationOf(world);
    const controller = new NavigationController(mob, settings, this.routing, traffic, () => {
      controllers.delete(controller);
      if (controllers.size > 0) return;
      traffic.close();
      this.byWorld.delete(world);
    });
    controller.pace = pace;
    controllers.add(controller);
    return controller;
  }

  close(): void {
    for (const { controllers } of this.byWorld.values()) for (const controller of controllers) controller.close();
  }

  private populationOf(world: VoxelWorld): Population {
    const population = this.byWorld.get(world) ?? { traffic: new Traffic(world), controllers: new Set() };
    this.byWorld.set(world, population);
    return population;
  }
}

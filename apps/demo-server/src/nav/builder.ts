import type { Terraform } from '@mobwise/nav-core';
import type { Activity, Inspection } from '@mobwise/protocol';
import type { Point } from '@mobwise/world-core';
import type { Reply } from '../core/commands';
import type { Instance } from '../core/instance';
import type { MobOptions } from '../core/mob';
import { TICKS_PER_SECOND } from '../core/tick-loop';
import { Walker } from './actors';

/** A walker that digs and places. It puts the scenery back before each trip, so that there is always work to see. */
export class Builder extends Walker {
  private readonly terraform: Terraform | undefined;
  /** The cells that it has changed, the latest last, with what each held before. */
  private readonly edits: { readonly cell: Point; readonly before: string }[] = [];

  constructor(
    private readonly instance: Instance,
    options: MobOptions,
    places: readonly Point[],
    report?: Reply,
  ) {
    super(instance, options, places, 2 * TICKS_PER_SECOND, report);
    this.terraform = options.controller?.terraform;
    this.controller.on('dig', ({ cell, block }) => this.edits.push({ cell, before: block }));
    this.controller.on('place', ({ cell }) => this.edits.push({ cell, before: 'air' }));
  }

  override get activity(): Activity {
    const { route, routeIndex } = this.controller;
    return route[routeIndex]?.dig || route[routeIndex]?.place ? 'work' : super.activity;
  }

  override inspect(): Inspection {
    const { controller, terraform } = this;
    const blackboard = [
      ...(terraform?.dig ? [{ key: 'tools', value: terraform.dig.tools?.join(', ') ?? 'bare hands' }] : []),
      ...(terraform?.place ? [{ key: 'blocks left', value: `${controller.blocksLeft}` }] : []),
    ];
    const inspection = { ...super.inspect(), blackboard };
    if (this.activity !== 'work') return inspection;
    const reason = controller.route[controller.routeIndex]!.dig
      ? 'Digging its way on.'
      : 'Placing a block to stand on.';
    return { ...inspection, reason };
  }

  /** Takes back every edit, and fills the mob's pockets again. */
  mend(): void {
    const { instance, terraform } = this;
    // An edit that is made on this very tick has not been reported yet, and one that is under way must not finish.
    this.controller.cancel();
    this.controller.tick();
    for (const { cell, before } of this.edits.splice(0).reverse())
      instance.edit({ min: cell, max: cell }, (world) => world.setBlock(cell, before));
    this.controller.configure({ terraform: structuredClone(terraform) });
  }

  protected override setOff(place: Point): void {
    this.mend();
    super.setOff(place);
  }
}

import type { PathResult } from '@mobwise/nav-core';
import type { NavigationController } from '@mobwise/nav-system';
import type { Point } from '@mobwise/world-core';

const TRIP_ENDINGS = ['completed', 'partial', 'stuck', 'failed', 'cancelled'] as const;

/** Counts the searches and trips that have begun, and how each has ended. */
export class Ledger {
  readonly endings: Record<string, number> = {};
  begun = 0;
  unsettled = 0;
  searchesInFlight = 0;

  search(result: Promise<PathResult>): void {
    this.begin();
    this.searchesInFlight++;
    void result.then(({ status }) => {
      this.searchesInFlight--;
      this.end(status);
    });
  }

  /** Call it once for each controller, before its first trip. */
  watch(controller: NavigationController): void {
    for (const type of TRIP_ENDINGS) controller.on(type, ({ reason }) => this.end(reason));
  }

  trip(controller: NavigationController, goal: Point): void {
    this.begin();
    controller.moveTo(goal);
  }

  private begin(): void {
    this.begun++;
    this.unsettled++;
  }

  private end(ending: string): void {
    this.unsettled--;
    this.endings[ending] = (this.endings[ending] ?? 0) + 1;
  }
}

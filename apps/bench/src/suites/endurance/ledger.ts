import type { PathResult } from '@mobwise/nav-core';
import type { NavigationController } from '@mobwise/nav-system';
import type { Point } from '@mobwise/world-core';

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

  trip(controller: NavigationController, goal: Point): void {
    this.begin();
    void controller.goto(goal).then(({ reason }) => this.end(reason));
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

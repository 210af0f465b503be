import { AsyncEntityPathfindingService, type PoolOptions, type SubmitOptions } from '@mobwise/nav-async';
import { NavigationPlan, type NavigationRequest, type PathResult } from '@mobwise/nav-core';
import type { NavigationMetricsSnapshot } from '@mobwise/nav-metrics';
import type { Steerable } from '@mobwise/world-core';
import { Controllers } from './controller/controllers';
import type { NavigationController } from './controller/navigation-controller';
import type { ControllerOptions } from './controller/options';
import { Router, type RouterOptions, routerLimits } from './routing/router';

export interface NavigationSystemOptions extends PoolOptions, RouterOptions {}

/** A worker pool, and the controllers that plan on it. One system serves any number of worlds. */
export class NavigationSystem implements AsyncDisposable {
  readonly #paths: AsyncEntityPathfindingService;
  readonly #router: Router;
  readonly #controllers: Controllers;

  constructor(options: NavigationSystemOptions = {}) {
    // Checked first, so that a bad option leaves no worker behind.
    const limits = routerLimits(options);
    this.#paths = new AsyncEntityPathfindingService(options);
    this.#router = new Router(this.#paths, limits);
    this.#controllers = new Controllers(this.#router);
    this.sharesFields = options.sharedFields !== false;
  }

  /** Whether crowds share target fields. Turning it off frees the fields, and stops no mob. */
  get sharesFields(): boolean {
    return this.#router.sharing.enabled;
  }

  set sharesFields(enabled: boolean) {
    this.#router.sharing.enabled = enabled;
  }

  /** Searches on the pool, bypassing admission and shared fields. Always resolves, with SHED if the queue is full. */
  submit(request: NavigationRequest, options?: SubmitOptions): Promise<PathResult> {
    return this.#paths.submit(request, options);
  }

  /** The same, having first cancelled the key's unfinished search. */
  submitLatest(key: unknown, request: NavigationRequest, options?: SubmitOptions): Promise<PathResult> {
    return this.#paths.submitLatest(key, request, options);
  }

  /** A search whose result can be cached and followed. Check `found`: a shed or failed search is a plan with no route. */
  async plan(request: NavigationRequest, options?: SubmitOptions): Promise<NavigationPlan> {
    const asked = { ...request, box: { width: request?.box?.width, height: request?.box?.height } };
    return NavigationPlan.from(asked, await this.submit(request, options));
  }

  /** A controller for a `Body`, or any other entity that can be steered. Close it when the entity goes. */
  controller(entity: Steerable, options?: ControllerOptions): NavigationController {
    return this.#controllers.create(entity, options);
  }

  metricsSnapshot(): NavigationMetricsSnapshot {
    return this.#router.snapshot();
  }

  /** Closes every controller and cancels every search, then waits for the workers to exit. */
  close(): Promise<void> {
    this.#controllers.close();
    return this.#router.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

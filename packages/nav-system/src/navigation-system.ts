import { AsyncEntityPathfindingService, type PoolOptions, type SubmitOptions } from '@mobwise/nav-async';
import { NavigationPlan, type NavigationRequest, type PathResult, type Reachability } from '@mobwise/nav-core';
import type { NavigationMetricsSnapshot } from '@mobwise/nav-metrics';
import type { Steerable } from '@mobwise/world-core';
import { ControllerRegistry } from './controller/controller-registry';
import type { NavigationController } from './controller/navigation-controller';
import { RequestRouter, type RouterOptions, routerLimits } from './requests/request-router';
import type { ControllerOptions } from './settings';

export interface NavigationSystemOptions extends PoolOptions, RouterOptions {}

/** A worker pool, and the controllers that plan on it. One system serves any number of worlds. */
export class NavigationSystem implements AsyncDisposable {
  readonly #paths: AsyncEntityPathfindingService;
  readonly #router: RequestRouter;
  readonly #controllers: ControllerRegistry;

  constructor(options: NavigationSystemOptions = {}) {
    // Checked first, so that a bad option leaves no worker behind.
    const limits = routerLimits(options);
    this.#paths = new AsyncEntityPathfindingService(options);
    this.#router = new RequestRouter(this.#paths, limits);
    this.#controllers = new ControllerRegistry(this.#router);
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

  /** Whether any route leads to the goal, however long. It runs on the pool, and is UNKNOWN if the queue is full. */
  reachability(request: NavigationRequest, options?: SubmitOptions): Promise<Reachability> {
    return this.#paths.reachability(request, options);
  }

  /** A controller for a `Body`, or any other entity that can be steered. Close it when the entity goes. */
  controller(entity: Steerable, options?: ControllerOptions): NavigationController {
    return this.#controllers.create(entity, options);
  }

  metricsSnapshot(): NavigationMetricsSnapshot {
    return this.#router.snapshot();
  }

  /**
   * Closes every controller and cancels every search, then waits for the workers to exit. If a listener throws
   * meanwhile, everything still closes, and then the promise rejects with its error.
   */
  async close(): Promise<void> {
    const exited = this.#router.close();
    const errors = this.#controllers.close();
    await exited;
    if (errors.length > 0) throw errors[0];
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

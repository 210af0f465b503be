export {
  type ControllerEvents,
  ControllerState,
  type EndReason,
  type NavigationOutcome,
  type ReplanReason,
} from './controller/events';
export type { NavigationController } from './controller/navigation-controller';
export type { ControllerOptions } from './controller/options';
export { NavigationSystem, type NavigationSystemOptions } from './navigation-system';
export type { SharedFieldOptions } from './routing/field-options';

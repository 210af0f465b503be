export type { ControllerEvents } from './controller/events';
export type { NavigationController } from './controller/navigation-controller';
export { ControllerState } from './controller/navigation-state';
export type { EndReason, NavigationOutcome } from './controller/outcome';
export { NavigationSystem, type NavigationSystemOptions } from './navigation-system';
export type { ReplanReason } from './requests/path-query';
export type { SharedFieldOptions } from './requests/shared-fields/field-options';
export type { ControllerOptions } from './settings';

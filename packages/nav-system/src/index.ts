export { NavigationSystem, type NavigationSystemOptions } from './navigation-system';
export type { SharedFieldOptions } from './routing/field-options';

export { type Goal, Goals, Influences } from '@mobwise/nav-core';
export type { FleeOptions, FollowOptions, Navigator, PlanOptions, TripOptions } from './navigator';
export { createNavigator, type NavigatorOptions, navigator } from './plugin';
export type { DigSettings, NavigatorSettings, PlaceSettings } from './settings';
export type { NavigatorEvents } from './trips/events';
export type { TripEndReason, TripOutcome } from './trips/outcome';

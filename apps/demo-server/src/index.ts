export { activityOf, createGuardBrain, type Guard } from './guards/guard-brain';
export { type HostedTown, type HostedTownOptions, hostTown } from './host-town';
export { type DemoEntity, type DemoServer, type ServerOptions, startServer } from './start-server';
export { generateTown, type Town } from './town/generate-town';
export { writeAnvil } from './town/write-anvil';

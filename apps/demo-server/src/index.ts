export { activityOf, createGuardBrain, type Guard } from './guards/guard-brain';
export { generateTown, type Town } from './town/generate-town';
export { writeAnvil } from './town/write-anvil';

export { generateTown, type Town } from './town/generate-town';
export { writeAnvil } from './town/write-anvil';

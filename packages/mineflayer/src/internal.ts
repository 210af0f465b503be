// For Mobwise's own packages. Nothing here is part of the released surface.

export { isInWater } from './body/afloat';
export { buildingItemFault, plannerNames } from './hands/building-blocks';
export { bestTool, type Item } from './hands/inventory';
export { standingPoint } from './trips/errands';

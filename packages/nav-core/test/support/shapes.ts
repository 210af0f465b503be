const TOUCH = 1e-6;
const shapes = new Map();

/** The collision boxes in the cells between two corners, in world coordinates. `asMet` may swap a block's state. */
export function boxesBetween(world, [x0, y0, z0], [x1, y1, z1], asMet = (state) => state) {
  const boxes = [];
  for (let x = Math.floor(x0); x <= x1; x++) {
    for (let z = Math.floor(z0); z <= z1; z++) {
      for (let y = Math.floor(y0); y <= y1; y++) {
        const state = asMet(world.getBlock({ x, y, z }) ?? 'stone');
        if (!shapes.has(state)) shapes.set(state, world.collisionShape(state));
        for (const [a, b, c, d, e, f] of shapes.get(state)) boxes.push([x + a, y + b, z + c, x + d, y + e, z + f]);
      }
    }
  }
  return boxes;
}

export const isOver = (shape, x, z, { width }) =>
  Math.min(shape[3] - x, x - shape[0], shape[5] - z, z - shape[2]) + width / 2 > TOUCH;

export const isLevelWith = (shape, y, { height }) => shape[4] > y + TOUCH && shape[1] < y + height - TOUCH;

/** Swaps a closed block for its open self, if the capabilities let the mob open it. */
export function opener({ openDoors, openGates, openTrapdoors } = {}) {
  return (state) => {
    const opens =
      (openDoors && state.includes('_door')) ||
      (openGates && state.includes('_gate')) ||
      (openTrapdoors && state.includes('_trapdoor'));
    return opens && !state.includes('iron') ? state.replace('open=false', 'open=true') : state;
  };
}

/** Swaps an open door or trapdoor for its shut self, if the mob can move it. Gates it opens. */
export function shutter(capabilities) {
  const opened = opener(capabilities);
  return (state) => {
    const shut = state.replace('open=true', 'open=false');
    return opened(shut) !== shut && !state.includes('_gate') ? shut : opened(state);
  };
}

/** The nodes at which the box is inside a block that the mob can neither swing nor, like scaffolding, stand in. */
export function nodesInsideBlocks({ world, box, capabilities }, nodes) {
  const opened = opener(capabilities);
  const shut = shutter(capabilities);
  return nodes.filter(({ x, y, z }) => {
    const hits = (cell, asMet) =>
      boxesBetween(world, cell, cell, (state) => (state.includes('scaffolding') ? 'air' : asMet(state))).some(
        (shape) => isOver(shape, x, z, box) && isLevelWith(shape, y, box),
      );
    for (let i = Math.floor(x - box.width / 2); i < x + box.width / 2; i++) {
      for (let k = Math.floor(z - box.width / 2); k < z + box.width / 2; k++) {
        for (let j = Math.floor(y) - 1; j < y + box.height; j++) {
          if ([(state) => state, opened, shut].every((asMet) => hits([i, j, k], asMet))) return true;
        }
      }
    }
    return false;
  });
}

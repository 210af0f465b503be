import { boxCollides, raycast, VoxelWorld } from '@mobwise/world-core';
import { expect, it } from 'vitest';

/** The game's offset of a column, worked out in 64 bits as the game does it. */
function offsetOf(x, z, limit) {
  const seed = BigInt.asIntN(32, BigInt(x) * 3129871n) ^ (BigInt(z) * 116129781n);
  const hash = BigInt.asIntN(64, seed * seed * 42317861n + seed * 11n) >> 16n;
  return [hash, hash >> 8n].map((bits) => Math.max(-limit, Math.min((Number(bits & 15n) / 15 - 0.5) / 2, limit)));
}

it.each([
  ['bamboo', 0.25, 3 / 32],
  ['pointed_dripstone[thickness=middle]', 0.125, 5 / 16],
])('%s stands where the game puts it, for boxes, rays and shapes alike', (state, limit, radius) => {
  const world = new VoxelWorld();
  const speck = { width: 0.01, height: 0.01 };
  for (let i = 0; i < 60; i++) {
    const cell = { x: (i - 30) ** 5, y: 0, z: 7 * (20 - i) ** 3 + i };
    const [dx, dz] = offsetOf(cell.x, cell.z, limit);
    const centre = { x: cell.x + 0.5 + dx, y: 0.5, z: cell.z + 0.5 + dz };
    world.setBlock(cell, state);
    const [[minX, , minZ]] = world.collisionShape(state, cell);
    expect([minX, minZ]).toEqual([expect.closeTo(0.5 + dx - radius, 6), expect.closeTo(0.5 + dz - radius, 6)]);
    expect(raycast(world, { ...centre, x: centre.x - 1 }, centre).distance).toBeCloseTo(1 - radius, 6);
    const beside = (gap) => boxCollides(world, { ...centre, z: centre.z + radius + gap }, speck);
    expect([beside(0), beside(0.01)]).toEqual([true, false]);
  }
});

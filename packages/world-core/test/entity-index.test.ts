import { EntityIndex } from '@mobwise/world-core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

const entityAt = (id, type, position) => ({
  id,
  type,
  position: { ...position },
  velocity: { x: 0, y: 0, z: 0 },
  box: { width: 0.6, height: 1.8 },
  alive: true,
});
const ids = (entities) => [...entities].map((entity) => entity.id).sort((a, b) => a - b);
const ORIGIN = { x: 0, y: 0, z: 0 };

describe('EntityIndex', () => {
  it('agrees with brute force through any adds, moves and removals', () => {
    const coordinate = fc.integer({ min: -280, max: 280 }).map((quarters) => quarters / 4);
    const point = fc.record({ x: coordinate, y: coordinate.map((y) => y / 4), z: coordinate });
    // More kinds than the index has bits for.
    const kind = fc.integer({ min: 0, max: 44 });
    const step = fc.record({
      id: fc.nat(44),
      removes: fc.nat(5).map((n) => n === 0),
      point,
      range: fc.oneof(fc.nat(70), fc.constant(Number.POSITIVE_INFINITY)),
      kinds: fc.option(fc.array(kind, { maxLength: 20 }), { nil: undefined }),
    });
    const spell = (n, namespaced) => `${namespaced ? 'minecraft:' : ''}kind_${n}`;
    let found = 0;
    fc.assert(
      fc.property(
        fc.array(step, { minLength: 100, maxLength: 200 }),
        fc.constantFrom(0, 262_144, -29_999_000),
        (steps, far) => {
          const index = new EntityIndex();
          const present = new Map();
          for (const { id, removes, point, range, kinds } of steps) {
            const place = { ...point, x: point.x + far };
            const entity = present.get(id);
            if (entity === undefined) {
              present.set(id, entityAt(id, spell(id, id % 2), place));
              index.add(present.get(id));
            } else if (removes) {
              index.remove(entity);
              present.delete(id);
            } else {
              Object.assign(entity.position, place);
              index.update(entity);
            }
            const centre = { x: far + point.z, y: 0, z: point.x };
            const expected = [...present.values()].filter(
              ({ id, position: { x, y, z } }) =>
                (x - centre.x) ** 2 + y ** 2 + (z - centre.z) ** 2 <= range ** 2 && (kinds?.includes(id) ?? true),
            );
            const types = kinds?.map((n) => spell(n, n % 3));
            expect(ids(index.within(centre, range, [], types))).toEqual(ids(expected));
            found += expected.length;
          }
          expect(ids(index)).toEqual(ids(present.values()));
          expect(index.size).toBe(present.size);
        },
      ),
      { seed: 7, numRuns: 60 },
    );
    expect(found).toBeGreaterThan(10_000);
  });

  it('looks only at entities that are near and of a wanted type', () => {
    const index = new EntityIndex();
    const looked = new Set();
    for (let id = 0; id < 2500; id++) {
      const { position, ...rest } = entityAt(id, id % 2 ? 'cow' : 'pig', {
        x: (id % 50) * 10,
        y: 0,
        z: (id / 50) * 10,
      });
      index.add(Object.defineProperty(rest, 'position', { get: () => looked.add(id) && position }));
    }
    looked.clear();
    expect(index.within({ x: 250, y: 0, z: 250 }, 16, [], ['cow']).length).toBeGreaterThan(0);
    expect(looked.size).toBeLessThan(20);
    expect([...looked].every((id) => id % 2 === 1)).toBe(true);
  });

  it('holds an entity once, and says whether a removal found it', () => {
    const index = new EntityIndex();
    const cow = entityAt(1, 'cow', ORIGIN);
    index.add(cow);
    index.add(cow);
    expect(index.within(ORIGIN, 0)).toEqual([cow]);
    expect([index.remove(cow), index.remove(cow), index.has(cow)]).toEqual([true, false, false]);
  });

  it('names what is wrong, and stays intact', () => {
    const index = new EntityIndex();
    const cow = entityAt(1, 'cow', ORIGIN);
    expect(() => index.update(cow)).toThrow(/not in this index/);
    index.add(cow);
    expect(() => index.add(entityAt(2, 'cow', { ...ORIGIN, x: Number.NaN }))).toThrow(/position/);
    expect(() => index.within(ORIGIN, -1)).toThrow(/range/);
    expect(() => index.within(ORIGIN, Number.NaN)).toThrow(/range/);
    cow.position.x = Number.NaN;
    expect(() => index.update(cow)).toThrow(/position/);
    expect(index.within(ORIGIN, 5)).toEqual([]);
    cow.position.x = 1;
    expect(index.within(ORIGIN, 5)).toEqual([cow]);
  });
});

import { Movement, TerrainType } from '@mobwise/nav-core';
import { requireRoom } from '@mobwise/nav-core/internal';
import { expect, it } from 'vitest';

it('has room in an edge for every movement and terrain type', () => {
  expect(() => requireRoom(Object.keys(Movement).length, Object.keys(TerrainType).length)).not.toThrow();
  expect(() => requireRoom(15, 29)).not.toThrow();
});

it('refuses a movement or a terrain type that would overflow its bits', () => {
  expect(() => requireRoom(16, 29)).toThrow('room for 15 movements');
  expect(() => requireRoom(15, 30)).toThrow('room for 29 terrain types');
});

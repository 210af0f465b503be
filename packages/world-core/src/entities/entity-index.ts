import { requireNumber } from '../checks/require';
import { type Point, requirePoint, WORLD_LIMIT } from '../geometry/point';
import { type Entity, type EntityQuery, spellingsOf } from './entity';

/** Columns are 16 blocks square, so a typical sensing range touches about sixteen of them. */
const COLUMN_SHIFT = 4;
const EVERY_TYPE = -1;
/** Types from the thirtieth on share a bit, which keeps every mask a small integer. */
const SHARED_TYPE_BIT = 29;

/** The entities over one square of ground. The three arrays run in parallel. */
interface Column<E> {
  readonly entities: E[];
  readonly typeBits: number[];
  readonly places: Place<E>[];
  /** The union of `typeBits`. */
  typeMask: number;
}

/** Where an entity is filed. */
interface Place<E> {
  key: number;
  column: Column<E>;
  slot: number;
}

/** 15 bits an axis. Columns 524,288 blocks apart share a key, which the distance test makes harmless. */
function columnKey(columnX: number, columnZ: number): number {
  return ((columnX & 0x7fff) << 15) | (columnZ & 0x7fff);
}

/**
 * A quick test ahead of `requirePoint`. That one meets every shape of point in the program, and so reads each
 * coordinate the slow way, which allocates.
 */
function isPlainlyInWorld(point: Point): boolean {
  if (point == null) return false;
  return Math.abs(point.x) <= WORLD_LIMIT && Math.abs(point.y) <= WORLD_LIMIT && Math.abs(point.z) <= WORLD_LIMIT;
}

function keyAt(position: Point): number {
  return columnKey(Math.floor(position.x) >> COLUMN_SHIFT, Math.floor(position.z) >> COLUMN_SHIFT);
}

/** The most columns that a query may span on one axis without meeting a key twice. */
const MAX_SPAN = 0x8000;

/** Finds the entities near a point, at a cost that depends on how many are near and not on how many exist. */
export class EntityIndex<E extends Entity = Entity> implements EntityQuery<E>, Iterable<E> {
  private readonly columns = new Map<number, Column<E>>();
  private readonly places = new Map<E, Place<E>>();
  /** By each spelling of each type that has been added. */
  private readonly bitOfType = new Map<string, number>();
  private typeCount = 0;

  get size(): number {
    return this.places.size;
  }

  has(entity: E): boolean {
    return this.places.has(entity);
  }

  /** Adding an entity twice only updates it. */
  add(entity: E): void {
    if (typeof entity?.type !== 'string') throw new TypeError('entity.type must be a string');
    requirePoint(entity.position, 'entity.position');
    this.remove(entity);
    this.places.set(entity, this.file(entity, keyAt(entity.position)));
  }

  /** Call this after an entity has moved. Until then, queries may miss it. */
  update(entity: E): void {
    const place = this.places.get(entity);
    if (place === undefined) throw new Error(`Entity ${entity?.id} is not in this index; add it first`);
    const { position } = entity;
    if (!isPlainlyInWorld(position)) requirePoint(position, 'entity.position');
    const key = keyAt(position);
    if (key === place.key) return;
    this.unfile(place);
    this.file(entity, key, place);
  }

  /** False if it was not there. */
  remove(entity: E): boolean {
    const place = this.places.get(entity);
    if (place !== undefined) this.unfile(place);
    return this.places.delete(entity);
  }

  /** The entities at most `range` blocks from `centre`, dead ones too, appended to `out`. `types` narrows them. */
  within(centre: Point, range: number, out: E[] = [], types?: readonly string[]): E[] {
    if (!isPlainlyInWorld(centre)) requirePoint(centre, 'centre');
    requireNumber('range', range, 0);
    const mask = types === undefined ? EVERY_TYPE : this.maskOf(types);
    if (mask === 0) return out;

    const span = (2 * range) / (1 << COLUMN_SHIFT) + 2;
    if (span * span > this.columns.size + 64 || span > MAX_SPAN) {
      for (const column of this.columns.values()) collect(column, centre, range, mask, types, out);
      return out;
    }
    const lastX = Math.floor(centre.x + range) >> COLUMN_SHIFT;
    const lastZ = Math.floor(centre.z + range) >> COLUMN_SHIFT;
    for (let x = Math.floor(centre.x - range) >> COLUMN_SHIFT; x <= lastX; x++) {
      for (let z = Math.floor(centre.z - range) >> COLUMN_SHIFT; z <= lastZ; z++) {
        const column = this.columns.get(columnKey(x, z));
        if (column !== undefined && (column.typeMask & mask) !== 0) collect(column, centre, range, mask, types, out);
      }
    }
    return out;
  }

  [Symbol.iterator](): Iterator<E> {
    return this.places.keys();
  }

  private maskOf(types: readonly string[]): number {
    let mask = 0;
    for (let i = 0; i < types.length; i++) mask |= this.bitOfType.get(types[i]!) ?? 0;
    return mask;
  }

  private bitOf(type: string): number {
    if (!this.bitOfType.has(type)) {
      const bit = 1 << Math.min(this.typeCount++, SHARED_TYPE_BIT);
      for (const spelling of spellingsOf(type)) this.bitOfType.set(spelling, bit);
    }
    return this.bitOfType.get(type)!;
  }

  private file(entity: E, key: number, reused?: Place<E>): Place<E> {
    let column = this.columns.get(key);
    if (column === undefined) {
      column = { entities: [], typeBits: [], places: [], typeMask: 0 };
      this.columns.set(key, column);
    }
    const place = reused ?? { key, column, slot: 0 };
    const bit = this.bitOf(entity.type);
    place.key = key;
    place.column = column;
    place.slot = column.entities.length;
    column.entities.push(entity);
    column.typeBits.push(bit);
    column.places.push(place);
    column.typeMask |= bit;
    return place;
  }

  /** Moves the column's last entity into the gap. */
  private unfile({ key, column, slot }: Place<E>): void {
    const { entities, typeBits, places } = column;
    const last = entities.length - 1;
    entities[slot] = entities[last]!;
    typeBits[slot] = typeBits[last]!;
    places[slot] = places[last]!;
    places[slot]!.slot = slot;
    entities.pop();
    typeBits.pop();
    places.pop();
    column.typeMask = 0;
    for (let i = 0; i < last; i++) column.typeMask |= typeBits[i]!;
    if (last === 0) this.columns.delete(key);
  }
}

function collect<E extends Entity>(
  { entities, typeBits }: Column<E>,
  centre: Point,
  range: number,
  mask: number,
  types: readonly string[] | undefined,
  out: E[],
): void {
  for (let i = 0; i < typeBits.length; i++) {
    if ((typeBits[i]! & mask) === 0) continue;
    const entity = entities[i]!;
    const { x, y, z } = entity.position;
    if (!((x - centre.x) ** 2 + (y - centre.y) ** 2 + (z - centre.z) ** 2 <= range * range)) continue;
    if (types === undefined || typeBits[i] !== 1 << SHARED_TYPE_BIT || isAnyOf(entity.type, types)) out.push(entity);
  }
}

function isAnyOf(type: string, types: readonly string[]): boolean {
  return spellingsOf(type).some((spelling) => types.includes(spelling));
}

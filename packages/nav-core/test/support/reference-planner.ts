// The movement rules of docs/movement.md, done the slow and obvious way, from nothing but a world's public methods.
// It covers dry walkers, fliers and fish whose boxes need no nudge, and knows no terrain costs.

import { boxesBetween, isLevelWith, isOver, opener, shutter } from './shapes';
import { at, distance } from './worlds';

/** Shapes lie on 16ths of a block and the boxes tested on 20ths, so nothing happens between two of these samples. */
const SAMPLES = 80;
/** Obstacles met within this share of a step are one rise. */
const SAME_RISE = 0.05;
const OFFSETS = [-1, 0, 1];

export const keyOf = ({ x, y, z }) => `${x},${y},${z}`;

class Surroundings {
  constructor({ world, box, capabilities }, swinger = opener) {
    Object.assign(this, { world, box, opened: swinger(capabilities), columns: new Map() });
  }

  /** Every shape in the columns that the body covers at or between two places. */
  shapes(from, to) {
    const half = this.box.width / 2;
    const shapes = [];
    for (let x = Math.floor(Math.min(from.x, to.x) - half); x < Math.max(from.x, to.x) + half; x++) {
      for (let z = Math.floor(Math.min(from.z, to.z) - half); z < Math.max(from.z, to.z) + half; z++) {
        const { world, columns, opened } = this;
        const key = `${x},${z}`;
        if (!columns.has(key))
          columns.set(key, boxesBetween(world, [x, world.minY, z], [x, world.minY + world.height, z], opened));
        shapes.push(...columns.get(key));
      }
    }
    return shapes;
  }

  /** Whether the body is clear everywhere in the box that spans two of its positions. */
  isClear(a, b) {
    const size = { height: this.box.height + Math.abs(a.y - b.y) };
    const half = this.box.width / 2 - 1e-6;
    return !this.shapes(a, b).some(
      (shape) =>
        isLevelWith(shape, Math.min(a.y, b.y), size) &&
        shape[3] > Math.min(a.x, b.x) - half &&
        shape[0] < Math.max(a.x, b.x) + half &&
        shape[5] > Math.min(a.z, b.z) - half &&
        shape[2] < Math.max(a.z, b.z) + half,
    );
  }

  isInWorld(y) {
    return y >= this.world.minY && y + this.box.height <= this.world.minY + this.world.height;
  }
}

/** Inches a walker towards the next column. Returns where it comes to rest, if it gets there. */
function walk(around, from, dx, dz, { stepHeight = 0.6, jumpHeight = 1.25, maxFall = 3 } = {}) {
  const { box } = around;
  const shapes = around.shapes(from, at(from.x + dx, 0, from.z + dz));
  let { y } = from;
  let peak = y;
  let trough = y;
  let hasHopped = false;
  let fellFrom = -Infinity;
  let rise = { began: -Infinity };
  let previous = [];
  for (let sample = 0.5; sample < SAMPLES; sample++) {
    const share = sample / SAMPLES;
    const here = shapes.filter((shape) => isOver(shape, from.x + dx * share, from.z + dz * share, box));
    const before = y;
    const inTheWay = () => here.find((shape) => isLevelWith(shape, y, box));
    while (inTheWay()) y = inTheWay()[4];
    if (y > before && previous.some((shape) => isLevelWith(shape, before, { height: box.height + y - before })))
      return undefined;
    if (y > before && sample > rise.began + SAME_RISE * SAMPLES)
      rise = { began: sample, from: before, mayHop: !hasHopped && fellFrom === -Infinity };
    if (y > before && y - rise.from > stepHeight) {
      if (!rise.mayHop || y - Math.min(rise.from, from.y) > jumpHeight) return undefined;
      hasHopped = true;
    }
    peak = Math.max(peak, y);
    const floor = Math.max(...here.map((shape) => shape[4]).filter((top) => top <= y));
    if (y - floor > stepHeight) fellFrom = Math.max(fellFrom, y);
    y = floor;
    trough = Math.min(trough, y);
    previous = here;
  }
  if (peak - y > maxFall) return undefined;
  const slidUnder = (shape) => isLevelWith(shape, y, { height: box.height + fellFrom - y });
  if (fellFrom > y && previous.some(slidUnder)) return undefined;
  const goesOver = peak > Math.max(from.y + (hasHopped ? 0 : 0.6), y);
  if (dx !== 0 && dz !== 0 ? goesOver || trough < Math.min(from.y, y) - 0.25 : hasHopped && from.y - y > stepHeight)
    return undefined;
  const isWithinReach = peak - from.y <= Math.max(jumpHeight, stepHeight, Math.min(2 * stepHeight, 1));
  return isWithinReach && around.isInWorld(y) ? at(from.x + dx, y, from.z + dz) : undefined;
}

function isSubmerged({ world, box }, { x, y, z }) {
  for (let i = Math.floor(x - box.width / 2); i < x + box.width / 2; i++) {
    for (let k = Math.floor(z - box.width / 2); k < z + box.width / 2; k++) {
      for (let j = Math.floor(y); j < y + box.height; j++) {
        if (!/:water\[|waterlogged=true|kelp|seagrass/.test(world.getBlock(at(i, j, k)))) return false;
      }
    }
  }
  return true;
}

/** The lowest that a flier or a fish fits with its feet in a cell. */
function hover(around, mode, x, cell, z) {
  const tops = around.shapes(at(x, 0, z), at(x, 0, z)).map((shape) => shape[4]);
  const place = [cell, ...tops.filter((top) => top > cell && top < cell + 1).sort((a, b) => a - b)]
    .map((y) => at(x, y, z))
    .find((each) => around.isClear(each, each));
  return place && around.isInWorld(place.y) && (mode === 'FLYING' || isSubmerged(around, place)) ? place : undefined;
}

/** Returns a function that lists the places one move from a place. */
export function referenceMoves(mob) {
  const around = new Surroundings(mob);
  const sideways = OFFSETS.flatMap((dx) => OFFSETS.map((dz) => [dx, dz]));
  if ((mob.mode ?? 'GROUND') === 'GROUND') {
    const withDoorsShut = new Surroundings(mob, shutter);
    const step = (from, dx, dz) =>
      walk(around, from, dx, dz, mob.capabilities) ??
      (dx * dz === 0 && walk(withDoorsShut, from, dx, dz, mob.capabilities));
    return (from) => sideways.flatMap(([dx, dz]) => ((dx || dz) && step(from, dx, dz)) || []);
  }
  const hovers = new Map();
  return (from) => {
    const placeAt = (dx, dy, dz) => {
      const cell = at(from.x + dx, Math.floor(from.y) + dy, from.z + dz);
      if (!hovers.has(keyOf(cell))) hovers.set(keyOf(cell), hover(around, mob.mode, cell.x, cell.y, cell.z));
      return hovers.get(keyOf(cell));
    };
    const cutsNoCorner = (dx, dy, dz) =>
      [0, dx].every((i) => [0, dy].every((j) => [0, dz].every((k) => placeAt(i, j, k))));
    const passes = (to) => {
      const y = Math.max(from.y, to.y);
      const [over, across] = [at(from.x, y, from.z), at(to.x, y, to.z)];
      return around.isClear(from, over) && around.isClear(over, across) && around.isClear(across, to);
    };
    return sideways.flatMap(([dx, dz]) =>
      OFFSETS.filter((dy) => (dx || dy || dz) && cutsNoCorner(dx, dy, dz))
        .map((dy) => placeAt(dx, dy, dz))
        .filter(passes),
    );
  };
}

/** Dijkstra's algorithm with no heap: the cheapest cost of every reachable place, by its key. */
export function cheapestCosts(movesFrom, start, tollAt = (_place) => 0) {
  const settled = new Map();
  const open = new Map([[keyOf(start), { place: start, cost: 0 }]]);
  while (open.size > 0) {
    const { place, cost } = [...open.values()].reduce((a, b) => (b.cost < a.cost ? b : a));
    open.delete(keyOf(place));
    settled.set(keyOf(place), cost);
    for (const next of movesFrom(place)) {
      const total = cost + distance(place, next) + tollAt(next);
      if (!settled.has(keyOf(next)) && total < (open.get(keyOf(next))?.cost ?? Infinity))
        open.set(keyOf(next), { place: next, cost: total });
    }
  }
  return settled;
}

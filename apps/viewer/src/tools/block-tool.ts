import { Box3, BoxGeometry, Mesh, MeshBasicMaterial, type Vector3 } from 'three';
import type { Send } from '../connection';
import type { WorldView } from '../scene/world-view';
import type { Terrain, TerrainHit } from '../terrain/terrain';
import { button, element } from '../ui/dom';
import type { Tool } from './tool';

const BLOCKS = ['bricks', 'oak_planks', 'glass', 'oak_slab', 'oak_fence', 'scaffolding', 'water', 'lava', 'cobweb'];
/** Too high to jump. */
const WALL_HEIGHT = 3;
const MAX_WALL_LENGTH = 96;

/** The cells of a straight wall from `start` towards `end`, or the one cell if they are the same. */
function wallBetween(start: Vector3, end: Vector3): Box3 {
  const run = end.clone().sub(start).clampScalar(-MAX_WALL_LENGTH, MAX_WALL_LENGTH);
  if (run.x === 0 && run.z === 0) return new Box3(start.clone(), start.clone());
  if (Math.abs(run.x) >= Math.abs(run.z)) run.z = 0;
  else run.x = 0;
  return new Box3().setFromPoints([start, run.setY(WALL_HEIGHT - 1).add(start)]);
}

/** The level of the street around a block: the middle one of the heights of the columns near it. */
function streetLevel(terrain: Terrain, { block, front }: TerrainHit): number {
  const offsets = [-2, -1, 0, 1, 2];
  const heights = offsets.flatMap((x) => offsets.map((z) => terrain.heightAt(block.x + x, block.z + z)));
  return Math.min(front.y, heights.filter(Number.isFinite).sort((a, b) => a - b)[(heights.length >> 1) - 1] ?? front.y);
}

/** What stands on the street between two blocks, or the one block if they are the same. */
function clearingBetween(terrain: Terrain, start: TerrainHit, end: TerrainHit): Box3 {
  const cells = new Box3().setFromPoints([start.block, end.block]);
  if (start.block.equals(end.block)) return cells;
  cells.min.y = streetLevel(terrain, start);
  cells.max.y = Math.max(cells.max.y, cells.min.y + WALL_HEIGHT - 1);
  return cells;
}

/** Places or breaks: one block with a click, and many with a drag. */
export function blockTool(mode: 'build' | 'break', view: WorldView, send: Send): Tool {
  const building = mode === 'build';
  const picker = element(
    'select',
    { ariaLabel: 'Block' },
    ...BLOCKS.map((name) => new Option(name.replace('_', ' '), name)),
  );
  const undo = button('Undo', 'Take back your last edit (Ctrl-Z)', () => send({ type: 'undo' }));
  const material = new MeshBasicMaterial({ color: building ? 0xffffff : 0xff3b3b, transparent: true, opacity: 0.5 });
  const ghost = Object.assign(new Mesh(new BoxGeometry(), material), { visible: false });
  view.stage.scene.add(ghost);
  let start: TerrainHit | undefined;
  let cells: Box3 | undefined;

  const cellsBetween = (from: TerrainHit, to: TerrainHit, digs: boolean): Box3 => {
    if (building) return wallBetween(from.front, to.front);
    return digs ? new Box3().setFromPoints([from.block, to.block]) : clearingBetween(view.terrain, from, to);
  };

  const outline = (next: Box3 | undefined): void => {
    cells = next;
    ghost.visible = next !== undefined;
    next?.getCenter(ghost.position).addScalar(0.5);
    next?.getSize(ghost.scale).addScalar(1.04);
    view.stage.invalidate();
  };

  const move = (event: MouseEvent): void => {
    const hit = view.pickTerrain(event);
    if (hit) outline(cellsBetween(start ?? hit, hit, event.shiftKey));
    else if (start === undefined) outline(undefined);
  };

  const putDown = (): void => {
    start = undefined;
    outline(undefined);
  };

  return {
    label: building ? 'Build' : 'Break',
    hint: building
      ? 'Click to place a block, or drag a wall across a patrol.'
      : 'Click to break a block, or drag over a wall. Shift-drag digs.',
    options: element('span', {}, building ? picker : '', undo),
    drag: {
      start(event) {
        start = view.pickTerrain(event);
      },
      move,
      end(event) {
        move(event);
        if (start && cells)
          send({ type: 'fill', from: cells.min, to: cells.max, block: building ? picker.value : 'air' });
        putDown();
      },
    },
    putDown,
  };
}

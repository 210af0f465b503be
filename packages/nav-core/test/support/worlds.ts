export const at = (x, y, z) => ({ x, y, z });

/** Every cell that the box overlaps at some node, as "x,y,z". */
export function cellsTouched(nodes, { width, height }) {
  const cells = new Set();
  const half = width / 2 - 1e-6;
  for (const node of nodes) {
    for (let x = Math.floor(node.x - half); x < node.x + half; x++) {
      for (let y = Math.floor(node.y); y < node.y + height - 1e-6; y++) {
        for (let z = Math.floor(node.z - half); z < node.z + half; z++) cells.add(`${x},${y},${z}`);
      }
    }
  }
  return [...cells];
}

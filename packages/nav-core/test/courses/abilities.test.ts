import { describe, expect } from 'vitest';
import { bridge, course } from '../support/course';
import { at, GOLEM, on } from '../support/worlds';

describe('doors, gates and trapdoors', () => {
  const door = (name, properties, z = 0) => [
    [4, 0, z, `${name}[half=lower,${properties}]`],
    [4, 1, z, `${name}[half=upper,${properties}]`],
  ];
  const doorway = (name, properties) => [bridge(), ...door(name, properties)];
  const everything = { openDoors: true, openGates: true, openTrapdoors: true };

  for (const properties of ['facing=east,hinge=left', 'facing=west,hinge=right']) {
    const blocks = doorway('oak_door', properties);
    course(`a closed door (${properties}) stops a mob that opens everything else`, {
      blocks,
      capabilities: { ...everything, openDoors: false },
      sealed: true,
    });
    course(`a closed door (${properties}) is opened`, { blocks, capabilities: { openDoors: true } });
    course(`an open door (${properties}) leaves its doorway free`, {
      blocks: doorway('iron_door', `${properties},open=true`),
    });
  }
  course('a copper door opens', { blocks: doorway('copper_door', 'facing=east'), capabilities: { openDoors: true } });
  course('an iron door never does', {
    blocks: doorway('iron_door', 'facing=east'),
    capabilities: everything,
    sealed: true,
  });
  course('the wooden door is taken though the iron one is nearer', {
    blocks: [
      bridge(3),
      [4, 0, 1, 4, 2, 1, 'stone'],
      ...door('iron_door', 'facing=east'),
      ...door('oak_door', 'facing=east', 2),
    ],
    capabilities: everything,
    through: [[4, 0, 2]],
  });
  course('an open leaf across the way is a wall', {
    blocks: doorway('oak_door', 'facing=north,open=true'),
    sealed: true,
  });
  const open = doorway('oak_door', 'facing=east,open=true');
  course('a body of 0.7 passes a leaf off-centre', {
    blocks: open,
    box: { width: 0.7, height: 1.9 },
    check: ({ nodes }) => expect(Math.abs(nodes[4].z - 0.5)).toBe(3 / 32),
  });
  course('a cow is too wide for what a leaf leaves', {
    blocks: [...open, [4, 0, 1, 4, 2, 1, 'stone']],
    box: { width: 0.9, height: 1.4 },
    sealed: true,
  });
  course('a profile can forbid open doors', { blocks: open, profile: { costs: { DOOR_OPEN: -1 } }, sealed: true });
  course('a wide body goes through double doors', {
    blocks: [
      bridge(2),
      ...door('oak_door', 'facing=east,hinge=left'),
      ...door('oak_door', 'facing=east,hinge=right', 1),
    ],
    box: GOLEM,
    start: at(1, 0, 1),
    goal: at(8, 0, 1),
    capabilities: { openDoors: true },
  });

  const gate = (isOpen) => [bridge(), [4, 0, 0, `oak_fence_gate[facing=east,open=${isOpen}]`]];
  course('a closed gate is a fence', { blocks: gate(false), capabilities: { openDoors: true }, sealed: true });
  course('a closed gate is opened', { blocks: gate(false), capabilities: { openGates: true }, never: ['STEP_UP'] });
  course('an open gate is empty', { blocks: gate(true), box: { width: 0.9, height: 1.4 }, never: ['STEP_UP'] });

  const roof = [0, 2, 0, 8, 2, 0, 'stone'];
  for (const side of ['north', 'east', 'south', 'west']) {
    const isAcross = side === 'east' || side === 'west';
    const blocks = [bridge(), [4, 0, 0, `oak_trapdoor[facing=${side},open=true]`]];
    course(`an open trapdoor facing ${side} is got past in the open`, { blocks });
    course(`an open trapdoor facing ${side} ${isAcross ? 'blocks' : 'lines'} a tunnel`, {
      blocks: [...blocks, roof],
      sealed: isAcross,
    });
  }
  const flap = (name) => [bridge(), [4, 1, 0, `${name}[facing=north]`], roof];
  course('a trapdoor at head height is opened', {
    blocks: flap('oak_trapdoor'),
    capabilities: { openTrapdoors: true },
  });
  course('but not by a door opener', { blocks: flap('oak_trapdoor'), capabilities: { openDoors: true }, sealed: true });
  course('nor if it is iron', { blocks: flap('iron_trapdoor'), capabilities: everything, sealed: true });
  course('a trapdoor stays a floor for a mob that could open it', {
    blocks: [bridge(), [3, -1, 0, 5, -1, 0, 'oak_trapdoor[half=top]']],
    capabilities: everything,
  });
});

describe('climbing', () => {
  const tower = (state, ...more) => [bridge(), [4, 0, 0, 8, 5, 0, 'stone'], [3, 0, 0, 3, 5, 0, state], ...more];
  const LADDER = 'ladder[facing=west]';
  const up = { goal: on(8, 6, 0), capabilities: { climb: true } };
  const down = { ...up, start: on(8, 6, 0), goal: on(0, 0, 0) };

  for (const state of [LADDER, 'vine[east=true]', 'twisting_vines_plant', 'scaffolding']) {
    const blocks = tower(state);
    course(`goes up ${state}`, { ...up, blocks, uses: ['CLIMB'], through: [[3, 3, 0]] });
    course(`goes down ${state}`, { ...down, blocks, uses: ['CLIMB'] });
    course(`needs the ability for ${state}`, { ...up, blocks, capabilities: {}, sealed: true });
  }
  const blocks = tower(LADDER);
  course('may be allowed only up', { ...up, blocks, capabilities: { climb: 'up' } });
  course('and then cannot come down', { ...down, blocks, capabilities: { climb: 'up' }, sealed: true });
  course('may be allowed only down', { ...down, blocks, capabilities: { climb: 'down' } });
  course('and then cannot go up', { ...up, blocks, capabilities: { climb: 'down' }, sealed: true });
  course('a missing rung breaks a ladder', { ...up, blocks: tower(LADDER, [3, 3, 0, 'air']), sealed: true });
  course('hops to a ladder that starts one block up', { ...up, blocks: tower(LADDER, [3, 0, 0, 'air']) });
  course('a climb that the length limit withholds is no proof', {
    ...up,
    blocks,
    limits: { maxPathLength: 6 },
    stop: 'LENGTH_BOUNDED',
  });

  const hatch = (open) => tower(LADDER, [3, 5, 0, `oak_trapdoor[facing=west,half=top,open=${open}]`]);
  course('an open trapdoor continues a ladder', { ...up, blocks: hatch(true) });
  course('a closed hatch ends it', { ...up, blocks: hatch(false), sealed: true });
  const opensHatches = { climb: true, openTrapdoors: true };
  course('a hatch is opened from below', { ...up, blocks: hatch(false), capabilities: opensHatches });
  course('a hatch is opened from above', { ...down, blocks: hatch(false), capabilities: opensHatches });
});

describe('jumps over gaps', () => {
  const gap = (width, ...more) => [bridge(), [3, -1, 0, 2 + width, -1, 0, 'air'], ...more];
  const capabilities = { jumpGap: 2 };
  const refused = { capabilities, sealed: true };

  course('are off by default', { blocks: gap(1), sealed: true });
  for (const width of [1, 2, 3]) {
    course(`cross a gap of ${width} at the limit`, {
      blocks: gap(width),
      capabilities: { jumpGap: width },
      uses: ['JUMP'],
    });
    course(`stop at a gap of ${width + 1}`, { blocks: gap(width + 1), capabilities: { jumpGap: width }, sealed: true });
  }
  course('never happen on flat ground', { blocks: [bridge()], capabilities, never: ['JUMP'] });
  course('are refused by a lintel that only the peak would hit', { blocks: gap(2, [4, 3, 0, 'stone']), ...refused });
  course('pass under one just higher', { blocks: gap(2, [4, 3, 0, 'oak_slab[type=top]']), capabilities });
  course('are no way over a fence', { blocks: [bridge(), [4, 0, 0, 'oak_fence[north=true,south=true]']], ...refused });
  course('do not start from honey', { blocks: gap(2, [2, -1, 0, 'honey_block']), ...refused });
  course('do not start from water', { blocks: gap(2, [2, 0, 0, 'water']), ...refused });
  course('do not land on a post', { blocks: gap(2, [5, -1, 0, 'iron_bars']), ...refused });
  course('do not land over a block higher', {
    blocks: gap(2, [5, 0, 0, 'stone'], [5, 1, 0, 'snow[layers=3]']),
    ...refused,
  });
  course('are not for amphibians', { blocks: gap(1), mode: 'AMPHIBIOUS', ...refused });
});

import type { ConfigFile } from '../config/config';
import { RAMPART } from './defences';
import { LANE, MOAT, RING_ROAD, STREET_LEVEL, WALL } from './layout';
import { LOOKOUT, PLOT } from './quarters';

type Post = [x: number, y: number, z: number];

const street = (x: number, z: number): Post => [x, STREET_LEVEL, z];
const rampart = (x: number, z: number): Post => [x, STREET_LEVEL + RAMPART, z];
const [lane, ring, wall, bank] = [LANE.from + 1, RING_ROAD.from, WALL.from + 1, MOAT.to + 3];

/** An open stretch of the south meadow, where `/nav` builds its stages. */
export const TOWN_STAGE = { x: 24, z: MOAT.to + 14 } as const;

/** The town's own guards, in the form of a user's config. Between them they take every door, stair and ladder. */
export const TOWN_WATCH: ConfigFile = {
  posts: {
    'square north-east': street(6, -6),
    'square south-east': street(6, 6),
    'square south-west': street(-6, 6),
    'square north-west': street(-6, -6),
    'lane north-east': street(lane, -lane),
    'lane south-east': street(lane, lane),
    'lane south-west': street(-lane, lane),
    'lane north-west': street(-lane, -lane),
    'north bridge': street(0, -bank),
    'east bridge': street(bank, 0),
    'south bridge': street(0, bank),
    'west bridge': street(-bank, 0),
    'south gate': street(0, ring),
    'south wall, west end': rampart(-36, wall),
    'south wall, east end': rampart(36, wall),
    'east wall, north end': rampart(wall, -36),
    'east wall, south end': rampart(wall, 30),
    'top of the watchtower': [PLOT - 1, STREET_LEVEL + LOOKOUT, -PLOT + 1],
    chapel: street(-PLOT, -PLOT - 3),
    'upstairs in the inn': [8, STREET_LEVEL + 4, 16],
    park: street(PLOT - 6, PLOT),
  },
  guards: [
    {
      name: 'Market watch',
      count: 2,
      posts: ['square north-east', 'square south-east', 'square south-west', 'square north-west'],
    },
    {
      name: 'Lane watch',
      count: 4,
      posts: ['lane north-east', 'lane south-east', 'lane south-west', 'lane north-west'],
    },
    { name: 'South wall sentry', count: 2, posts: ['south gate', 'south wall, west end', 'south wall, east end'] },
    { name: 'Gatekeeper', count: 2, posts: ['square south-east', 'south bridge', 'square north-west', 'north bridge'] },
    {
      name: 'Bridge warden',
      count: 2,
      posts: ['square north-east', 'east bridge', 'square south-west', 'west bridge'],
    },
    { name: 'Lookout', posts: ['lane north-east', 'top of the watchtower'] },
    { name: 'East wall sentry', posts: ['east wall, north end', 'east wall, south end'] },
    { name: 'Sexton', posts: ['lane north-west', 'chapel'] },
    { name: 'Night porter', posts: ['park', 'upstairs in the inn'] },
  ],
};

import type { Marker } from '@mobwise/protocol';
import type { Point } from '@mobwise/world-core';
import { deriveMob, GUARD } from '../config/mob-types';
import type { Command, Reply } from '../core/commands';
import type { Mob } from '../core/mob';
import { TICKS_PER_SECOND } from '../core/tick-loop';
import { UserError } from '../errors';
import type { Monitor } from '../monitor';
import { distance, reachablePlaces } from '../world/ground';
import { Pursuer, Walker } from './actors';
import { Builder } from './builder';
import { COURSES, type Course } from './courses';
import { showShedding } from './shed';
import { stageSiege } from './siege';
import { STAGE, type Stage } from './stage';

const MAX_CROWD = 5000;
const DEFAULT_CROWD = 100;
const DEFAULT_SIEGE = 250;
/** Enough for one of each type, and a few zombies. */
const MIN_SIEGE = 10;
/** A crowd starts at least this far from the intruder, in blocks, where there is room. */
const CROWD_CLEARANCE = 12;
const CROWD_LOOK_TICKS = 10;

/** Doors and ladders on the stage face west, so the camera looks from the south-west. */
const STAGE_VIEW = { heading: -25, extent: { radius: STAGE.x + 4, height: STAGE.height } };

/** Points every page's camera at the middle of the stage if that is given, and otherwise at the star. */
function announce({ instance }: Stage, text: string, star: Mob, middle?: Point, markers: Marker[] = []): void {
  const { x, y, z } = middle ?? star.position;
  instance.events.emit('notice', { text, select: star.id, focus: { x, y, z }, markers, ...(middle && STAGE_VIEW) });
}

function runCourse(stage: Stage, course: Course, reply?: Reply, text = course.summary): Walker[] {
  const site = stage.build(course.scenery);
  const markers: Marker[] = [];
  const walkers = course.parts.map(({ name, kind, from, to, controller }) => {
    const [position, goal] = [site.standingAt(from), site.standingAt(to)];
    markers.push({ at: position, label: name }, { at: goal, label: 'Goal' });
    const options = { name, kind, position, controller: controller?.(site) };
    if (options.controller?.terraform) return new Builder(stage.instance, options, [goal, position], reply);
    return new Walker(stage.instance, options, [goal, position], TICKS_PER_SECOND, reply);
  });
  announce(stage, text, stage.cast(walkers)[0]!, site.standingAt([0, 0, 0]), markers);
  for (const walker of walkers) if (walker instanceof Builder) stage.onClear(() => walker.mend());
  return walkers;
}

function chase(stage: Stage): void {
  const site = stage.build((floor) => {
    for (const x of [-6, 0, 6]) floor.fill([x - 1, 0, -2], [x + 1, 1, 2], 'mossy_cobblestone');
  });
  const corners = [
    site.standingAt([10, 0, 5]),
    site.standingAt([10, 0, -5]),
    site.standingAt([-10, 0, 5]),
    site.standingAt([-10, 0, -5]),
  ];
  const hare = {
    name: 'Runner',
    kind: deriveMob('villager', GUARD, { speed: 0.26 }),
    position: site.standingAt([0, 0, 5]),
  };
  const hound = { name: 'Chaser', kind: deriveMob('zombie', GUARD, { speed: 0.16 }), position: corners[3]! };
  const runner = new Walker(stage.instance, hare, corners, 0);
  const chaser = new Pursuer(stage.instance, hound, runner, 1);
  stage.cast([runner, chaser]);
  announce(
    stage,
    'A zombie chases a villager, and keeps walking while each new route is found',
    chaser,
    site.standingAt([0, 0, 0]),
  );
}

function sizeOf(show: string, argument: string, least: number): number {
  if (/^\d+$/.test(argument) && Number(argument) >= least && Number(argument) <= MAX_CROWD) return Number(argument);
  throw new UserError(`A ${show} is a whole number from ${least} to ${MAX_CROWD}, not ${JSON.stringify(argument)}`);
}

function crowd(stage: Stage, intruder: Mob, size: number): void {
  const kind = deriveMob('zombie', GUARD, {});
  const around = reachablePlaces(stage.instance.world, intruder.position, kind.traversal, 1200 + 2 * size);
  if (around.length === 0) throw new UserError('The intruder has no ground around it; lead it somewhere else');
  const distant = around.filter((place) => distance(place, intruder.position) >= CROWD_CLEARANCE);
  const places = distant.length > 0 ? distant : around;
  const zombies = Array.from({ length: size }, (_, index) => {
    const position = places[Math.floor((index * places.length) / size)]!;
    return new Pursuer(stage.instance, { name: `Zombie ${index + 1}`, kind, position }, intruder, CROWD_LOOK_TICKS);
  });
  stage.cast(zombies);
  announce(stage, `${size} after the intruder. Watch sharedHitRate: a crowd's routes come from one field`, intruder);
}

/** Sets a zombie walking, and overloads the pool once it has a route to lose. */
function shed(stage: Stage, reply: Reply): void {
  const [walker] = runCourse(stage, COURSES.walk, undefined, 'The pool is overloaded, and the zombie keeps its route');
  const cancel = stage.instance.scheduler.every(TICKS_PER_SECOND / 2, () => {
    if (walker!.controller.state !== 'FOLLOWING') return;
    cancel();
    void showShedding(stage.instance.navigation, walker!, reply);
  });
  stage.onClear(cancel);
}

/** Every `/nav` command. A show replaces the one before it. `town` is the place that a siege closes in on. */
export function navCommands(stage: Stage, intruder: Mob, monitor: Monitor, town: Point): Command[] {
  const show = (name: string, summary: string, start: (reply: Reply) => void): Command => ({
    name: `nav ${name}`,
    summary,
    run(reply) {
      stage.clear();
      start(reply);
      reply(`${summary}.`);
    },
  });
  const course = (name: keyof typeof COURSES): Command =>
    show(name, COURSES[name].summary, (reply) => runCourse(stage, COURSES[name], reply));

  return [
    course('walk'),
    show('chase', 'A zombie chases a moving target', () => chase(stage)),
    ...(['jump', 'doors', 'climb', 'swim', 'fly', 'dig', 'bridge', 'custom'] as const).map(course),
    {
      name: 'nav crowd',
      argument: 'n',
      summary: `n zombies (default ${DEFAULT_CROWD}, at most ${MAX_CROWD}) chase the intruder and share their routes`,
      run(reply, argument) {
        const size = sizeOf('crowd', argument ?? `${DEFAULT_CROWD}`, 1);
        stage.clear();
        crowd(stage, intruder, size);
        reply(`A crowd of ${size} is after the intruder.`);
      },
    },
    {
      name: 'nav siege',
      argument: 'n',
      summary: `A night attack on the town, with n mobs in all (default ${DEFAULT_SIEGE})`,
      run(reply, argument) {
        const size = sizeOf('siege', argument ?? `${DEFAULT_SIEGE}`, MIN_SIEGE);
        stage.clear();
        stageSiege(stage, town, size);
        reply(`Night falls on a siege of ${size} mobs.`);
      },
    },
    show('shed', 'Overloads the worker pool, to show how searches are shed', (reply) => shed(stage, reply)),
    { name: 'nav metrics', summary: 'Prints the counters', run: (reply) => monitor.report(reply) },
    {
      name: 'nav stop',
      summary: 'Ends the show, and puts the world back',
      run(reply) {
        reply(stage.isClear ? 'Nothing is staged.' : 'Cleared the stage.');
        stage.clear();
        const { x, y, z } = intruder.position;
        stage.instance.events.emit('notice', { markers: [], focus: { x, y, z } });
      },
    },
  ];
}

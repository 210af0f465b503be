import type { Agent } from '@mobwise/cortex-sensing';
import type { Point } from '@mobwise/world-core';
import type { Mind } from '../core/mind';
import { type PlaceFinder, pointAway } from './places';
import { Trip } from './trip';

/** Ways to run, best first: a turn from straight away in degrees, and a length in blocks. */
const DASHES = [10, 4].flatMap((length) => [0, 30, -30, 60, -60, 90, -90, 120, -120].map((turn) => ({ turn, length })));

/** Takes one agent away from a threat in short dashes, turning aside from ways that are shut. */
export class Retreat<A extends Agent> {
  private trip: Trip | undefined = undefined;
  private repathAt = 0;
  /** The index in `DASHES` of the next one to try. */
  private nextDash = 0;

  constructor(
    private readonly findPlace: PlaceFinder<A>,
    private readonly repathTicks: number,
  ) {}

  /** Call it once a tick. False if the agent is cornered. */
  runFrom(mind: Mind<A>, threat: Point): boolean {
    const outcome = this.trip?.check(mind);
    if (outcome?.status === 'RUNNING' && mind.age < this.repathAt) return true;
    if (outcome !== undefined && outcome.status !== 'FAILED') this.nextDash = 0;

    const { position } = mind.agent;
    const away = Math.atan2(position.z - threat.z, position.x - threat.x);
    while (this.nextDash < DASHES.length) {
      const { turn, length } = DASHES[this.nextDash++]!;
      const place = this.findPlace(mind.agent, pointAway(position, away + (turn * Math.PI) / 180, length));
      if (place === undefined) continue;
      this.trip = Trip.begin(mind, place);
      this.repathAt = mind.age + this.repathTicks;
      return true;
    }
    return false;
  }
}

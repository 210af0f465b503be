/** When a point moving in a straight line is inside a box, found by clipping against one axis at a time. */
export class TimeSpan {
  enter = 0;
  exit = 0;

  reset(): void {
    this.enter = Number.NEGATIVE_INFINITY;
    this.exit = Number.POSITIVE_INFINITY;
  }

  /** Keeps the times at which `speed * time` lies between `low` and `high`. False once no time is left. */
  clip(low: number, high: number, speed: number): boolean {
    if (speed === 0) return low < 0 && high > 0;
    const enter = (speed > 0 ? low : high) / speed;
    const exit = (speed > 0 ? high : low) / speed;
    if (enter > this.enter) this.enter = enter;
    if (exit < this.exit) this.exit = exit;
    return this.enter <= this.exit;
  }
}

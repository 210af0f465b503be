/** A token bucket: `perSecond` on average, with bursts of twice that. */
export class Allowance {
  private left: number;
  private countedAt = performance.now();

  constructor(private readonly perSecond: number) {
    this.left = perSecond * 2;
  }

  /** Uses one, if there is one. */
  take(): boolean {
    const now = performance.now();
    this.left = Math.min(this.perSecond * 2, this.left + ((now - this.countedAt) / 1000) * this.perSecond);
    this.countedAt = now;
    if (this.left < 1) return false;
    this.left--;
    return true;
  }
}

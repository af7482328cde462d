/** A token bucket of time, which limits background work to a fraction of the elapsed time. */
export class DutyCycle {
  private creditMs: number;
  private updatedAtMs: number;

  /** After an idle period, up to `burstMs` of work runs without a pause. */
  constructor(
    private readonly fraction: number,
    private readonly burstMs: number,
    nowMs: number,
  ) {
    this.creditMs = burstMs;
    this.updatedAtMs = nowMs;
  }

  /** Accounts for work from `startMs` to `endMs`, and returns how long to pause before more, in ms. */
  chargeWork(startMs: number, endMs: number): number {
    const creditAtStartMs = Math.min(this.burstMs, this.creditMs + this.fraction * (startMs - this.updatedAtMs));
    this.creditMs = creditAtStartMs - (1 - this.fraction) * (endMs - startMs);
    this.updatedAtMs = endMs;
    return Math.max(0, -this.creditMs / this.fraction);
  }
}

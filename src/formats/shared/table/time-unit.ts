import { InputError } from "../../input-error.js";
import { TIME_UNITS, type TimeUnit } from "../../types.js";
import type { ImportedKeystroke } from "../sessions/streams.js";

const MICROSECONDS_BY_UNIT = { s: 1e6, us: 1, ns: 1e-3 };

/** Rounds to the microsecond to remove the floating-point error of the multiplication. */
export function toMilliseconds(time: number, unit: TimeUnit): number {
  return unit === "ms" ? time : Math.round(time * MICROSECONDS_BY_UNIT[unit]) / 1e3;
}

/** Hold times are about 100 ms and rarely outside 3 ms to 3 s, so their values in different units do not overlap. */
const MAX_HOLD_BY_UNIT = { s: 3, ms: 3e3, us: 3e6, ns: 3e9 };

/** Unix times from 2001 to 2096, in microseconds. */
const UNIX_MICROSECONDS = { min: 1e15, max: 4e15 };

/** A hold time of at least this value between integer timestamps is implausible in seconds. */
const MIN_UNAMBIGUOUS_HOLD_MS = 20;

/** Detects from the hold times a table's time unit, and rejects ambiguous tables. */
export class TimeUnitDetector {
  private keystrokeCount = 0;
  private readonly holdCounts = { s: 0, ms: 0, us: 0, ns: 0 };
  private lastPress = 0;
  private firstFractionalLine: number | undefined;
  private hasFractionalRelease = false;
  private hasHoldInWholeMs = false;
  private areAllPressesBelowThousand = true;

  addKeystroke({ line, press, release }: Omit<ImportedKeystroke, "key"> & { line: number }): void {
    this.keystrokeCount++;
    this.lastPress = press;
    if (press >= 1000) this.areAllPressesBelowThousand = false;
    if (!Number.isInteger(press)) this.firstFractionalLine ??= line;
    if (release === null || release <= press) return;
    const hold = release - press;
    if (!Number.isInteger(release)) this.hasFractionalRelease = true;
    const unit = TIME_UNITS.find((candidate) => hold < MAX_HOLD_BY_UNIT[candidate]);
    if (unit) this.holdCounts[unit]++;
    if (hold >= MIN_UNAMBIGUOUS_HOLD_MS && Number.isInteger(press) && Number.isInteger(release))
      this.hasHoldInWholeMs = true;
  }

  /**
   * Returns `declaredUnit` if given, or else the unit of most hold times. Throws if the two conflict or both are
   * unknown.
   */
  detect(path: string, declaredUnit: TimeUnit | undefined): TimeUnit {
    if (this.hasThousandsSeparators()) {
      const reason = "times seem to have thousands separators, which read as decimal marks. Save them without.";
      throw new InputError(path, this.firstFractionalLine ?? null, reason);
    }
    const observedUnit = this.findHoldUnit();
    if (declaredUnit && observedUnit && declaredUnit !== observedUnit) {
      const reason = `times should be in ${declaredUnit}, but the hold times look like ${observedUnit}. Check the unit, and for thousands separators.`;
      throw new InputError(path, null, reason);
    }
    if (declaredUnit) return declaredUnit;
    // Holds in the 100 ns ticks of Windows and .NET are in the same range, but those clocks have other origins.
    if (observedUnit === "us" && !(this.lastPress >= UNIX_MICROSECONDS.min && this.lastPress < UNIX_MICROSECONDS.max)) {
      const reason =
        "the hold times are too long for ms. Use --time-unit us if they are in microseconds, or convert them to ms.";
      throw new InputError(path, null, reason);
    }
    if (observedUnit) return observedUnit;
    const reason =
      "too few releases follow their press to tell the unit of time, or the holds are too short. Name it with --time-unit.";
    throw new InputError(path, null, reason);
  }

  /** Returns the unit in which most keystrokes have a plausible hold time. */
  private findHoldUnit(): TimeUnit | undefined {
    const unit = TIME_UNITS.find((candidate) => this.holdCounts[candidate] > this.keystrokeCount / 2);
    // Touch keyboards report holds of 1 or 2 ms, which look like seconds. Times in seconds would have fractions.
    const hasFractions = this.firstFractionalLine !== undefined || this.hasFractionalRelease;
    return unit === "s" && !hasFractions ? undefined : unit;
  }

  /**
   * With thousands separators, "987" parses as 987 but "1,092" as 1.092. No press time then reaches 1000, and hold
   * times appear in both units.
   */
  private hasThousandsSeparators(): boolean {
    return (
      this.areAllPressesBelowThousand && this.hasHoldInWholeMs && this.holdCounts.s > 0 && !!this.firstFractionalLine
    );
  }
}

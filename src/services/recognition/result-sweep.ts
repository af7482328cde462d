import { sleepUnlessAborted } from "../../common/abortable-sleep.js";
import { DutyCycle } from "../../common/duty-cycle.js";
import { type ResultStatus, scanResultStatuses, type ScanScope } from "../../store/repositories/result-status.js";
import type { App } from "../app.js";
import { logLoopError } from "../monitoring/session-failures.js";
import { needsRecomputation, RecomputationBacklog } from "./recomputation-backlog.js";
import { analyzeSmallSessions, updateSessionResults } from "./results.js";

/** The sweep works for at most this fraction of the time. It is wall-clock time, so a busy server does less. */
const DUTY_FRACTION = 0.25;
const BURST_MS = 1_000;
/** The interval between scans of all results is `factor` times the duration of a scan, within these bounds. */
const SCAN_INTERVAL = { factor: 50, minMs: 1_000, maxMs: 300_000 };
const POLL_INTERVAL_MS = 100;
/** The longest that one step waits for `analyze` jobs, so that an unbroken stream of them doesn't stop the sweep. */
const MAX_YIELD_MS = 5_000;
const ERROR_PAUSE_MS = 2_000;

/** Finds outdated results and recomputes them, one at a time. Each server has one, and keeps no state that must last. */
export class ResultSweep {
  private readonly backlog = new RecomputationBacklog();
  private readonly dutyCycle = new DutyCycle(DUTY_FRACTION, BURST_MS, performance.now());
  private readonly changedUserIds = new Set<number>();
  private runningJobCount = 0;
  private nextScanAtMs = 0;

  constructor(private readonly app: App) {}

  /** The sweep pauses meanwhile, and then checks this user's results first: a change of enrollment enqueues this job. */
  async runAnalysisJob(userId: number): Promise<void> {
    this.runningJobCount++;
    try {
      await analyzeSmallSessions(this.app, userId);
    } finally {
      this.runningJobCount--;
      this.changedUserIds.add(userId);
    }
  }

  /** Resolves when the app closes. */
  async run(): Promise<void> {
    while (!this.app.shutdownSignal.aborted) {
      try {
        await this.updateBacklog();
        const sessionId = this.backlog.takeNext();
        if (sessionId === null) await this.pause(POLL_INTERVAL_MS);
        else await this.runStep(() => updateSessionResults(this.app, sessionId));
      } catch (error) {
        if (!this.app.shutdownSignal.aborted) logLoopError(error);
        await this.pause(ERROR_PAUSE_MS);
      }
    }
  }

  private async updateBacklog(): Promise<void> {
    if (performance.now() >= this.nextScanAtMs) {
      this.changedUserIds.clear();
      const { statuses, durationMs } = await this.scanResults({});
      this.backlog.replaceAll(statuses);
      const { factor, minMs, maxMs } = SCAN_INTERVAL;
      this.nextScanAtMs = performance.now() + Math.min(maxMs, Math.max(minMs, factor * durationMs));
    } else if (this.changedUserIds.size > 0) {
      const userIds = [...this.changedUserIds];
      this.changedUserIds.clear();
      const { statuses } = await this.scanResults({ userIds });
      this.backlog.prependAll(statuses);
    }
    this.app.gauges.outdatedResultCount = this.backlog.size;
  }

  /** `durationMs` excludes the pauses. */
  private async scanResults(scope: ScanScope): Promise<{ statuses: ResultStatus[]; durationMs: number }> {
    const pages = scanResultStatuses(this.app.db, scope);
    const statuses: ResultStatus[] = [];
    let durationMs = 0;
    for (let isDone = false; !isDone;) {
      durationMs += await this.runStep(async () => {
        const page = await pages.next();
        if (page.done) isDone = true;
        else statuses.push(...page.value.filter(needsRecomputation));
      });
    }
    return { statuses, durationMs };
  }

  /** Runs `work` when no `analyze` job is running, pauses as the duty cycle requires, and returns the work's duration. */
  private async runStep(work: () => Promise<void>): Promise<number> {
    for (let waitedMs = 0; this.runningJobCount > 0 && waitedMs < MAX_YIELD_MS; waitedMs += POLL_INTERVAL_MS) {
      await this.pause(POLL_INTERVAL_MS);
    }
    this.app.shutdownSignal.throwIfAborted();
    const startMs = performance.now();
    await work();
    const endMs = performance.now();
    await this.pause(this.dutyCycle.chargeWork(startMs, endMs));
    return endMs - startMs;
  }

  /** Ends early when the app closes. */
  private async pause(durationMs: number): Promise<void> {
    await sleepUnlessAborted(durationMs, this.app.shutdownSignal);
  }
}

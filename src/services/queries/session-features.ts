import { ApiError } from "../../common/errors.js";
import { type SliceRange, validateSliceRange } from "../../common/slices.js";
import type { OverallFeatures } from "../../engine/features/overall.js";
import type { Summary } from "../../engine/features/summary.js";
import type { Series, Timing } from "../../engine/features/timings.js";
import type { SessionRecord } from "../../store/records.js";
import type {
  ProjectionArgs,
  ProjectionName,
  ProjectionOutput,
  SeriesKind,
} from "../../workers/tasks/typing-projections.js";

/** Runs a projection of one session's typing. Calls with equal arguments share one result. */
export type ProjectTyping = <Name extends ProjectionName>(
  name: Name,
  ...args: ProjectionArgs<Name>
) => Promise<ProjectionOutput<Name>>;

/** One timing series of a session. Nothing is computed until a method is called. */
export class SessionSeries {
  constructor(
    readonly session: SessionRecord,
    private readonly project: ProjectTyping,
    private readonly kind: SeriesKind,
  ) {}

  async loadStatistic<Name extends keyof Summary>(name: Name): Promise<Summary[Name]> {
    return (await this.project("summarizeSeries", this.kind))[name];
  }

  async listValues(range: SliceRange): Promise<Series> {
    return this.project("listSeriesValues", { kind: this.kind, range: validateSliceRange(range) });
  }

  async listSlopes(range: SliceRange): Promise<Series> {
    return this.project("listSeriesSlopes", { kind: this.kind, range: validateSliceRange(range) });
  }

  async listWaveletCoefficients(range: SliceRange): Promise<number[]> {
    return this.project("listWaveletCoefficients", { kind: this.kind, range: validateSliceRange(range) });
  }
}

/** The timing features of a session. They are lazy, so that fields at every depth of a query share one worker task. */
export class SessionFeatures {
  constructor(
    readonly session: SessionRecord,
    private readonly project: ProjectTyping,
  ) {}

  async loadOverallFeature<Name extends keyof OverallFeatures>(name: Name): Promise<OverallFeatures[Name]> {
    return (await this.project("computeOverallFeatures"))[name];
  }

  async listDifficulties(range: SliceRange): Promise<Series> {
    return this.project("listDifficulties", validateSliceRange(range));
  }

  getSeries(timing: Timing): SessionSeries {
    return new SessionSeries(this.session, this.project, timing);
  }

  getNgraphSeries(ngraphLength: number): SessionSeries {
    if (ngraphLength < 1) throw new ApiError("BAD_USER_INPUT", `\`n\` (${ngraphLength}) must be at least 1.`);
    return new SessionSeries(this.session, this.project, { ngraphLength });
  }
}

import { Arg, Args, Ctx, FieldResolver, Float, Int, Resolver, Root } from "type-graphql";
import type { Series } from "../engine/features/timings.js";
import { RequireStaffScope } from "../schema/access.js";
import { Features, TimingSeries } from "../schema/features.js";
import { SliceArgs } from "../schema/lists.js";
import { Session } from "../schema/session.js";
import type { SessionRecord } from "../services/queries/request-reader.js";
import type { SessionFeatures, SessionSeries } from "../services/queries/session-features.js";
import type { Context } from "./context.js";
import { AuditTextAccess } from "./middleware/audit-text-access.js";

@Resolver(() => Session)
class SessionFeaturesResolver {
  @RequireStaffScope()
  @FieldResolver(() => Features, {
    nullable: true,
    description: "The session's timing features. Null once its text is deleted.",
  })
  features(@Root() session: SessionRecord, @Ctx() { reader }: Context): SessionFeatures | null {
    return reader.typing.getFeatures(session);
  }
}

@Resolver(() => Features)
class FeaturesResolver {
  @FieldResolver()
  totalTime(@Root() features: SessionFeatures): Promise<number> {
    return features.loadOverallFeature("totalTime");
  }

  @FieldResolver()
  middleTime(@Root() features: SessionFeatures): Promise<number | null> {
    return features.loadOverallFeature("middleTime");
  }

  @FieldResolver()
  mistakeRatio(@Root() features: SessionFeatures): Promise<number | null> {
    return features.loadOverallFeature("mistakeRatio");
  }

  @FieldResolver()
  typingDifficulty(@Root() features: SessionFeatures): Promise<number | null> {
    return features.loadOverallFeature("typingDifficulty");
  }

  @FieldResolver()
  clockStep(@Root() features: SessionFeatures): Promise<number | null> {
    return features.loadOverallFeature("clockStep");
  }

  @FieldResolver(() => TimingSeries, { description: "Press to release of one key: the hold time." })
  pr(@Root() features: SessionFeatures): SessionSeries {
    return features.getSeries("pr");
  }

  @FieldResolver(() => TimingSeries, {
    description: "Release to the next key's press. Negative if the keystrokes overlap.",
  })
  rp(@Root() features: SessionFeatures): SessionSeries {
    return features.getSeries("rp");
  }

  @FieldResolver(() => TimingSeries, { description: "Press to the next key's press." })
  pp(@Root() features: SessionFeatures): SessionSeries {
    return features.getSeries("pp");
  }

  @FieldResolver(() => TimingSeries, { description: "Release to the next key's release." })
  rr(@Root() features: SessionFeatures): SessionSeries {
    return features.getSeries("rr");
  }

  @FieldResolver(() => TimingSeries, { description: "Press to the next key's release." })
  digraph(@Root() features: SessionFeatures): SessionSeries {
    return features.getSeries("digraph");
  }

  @FieldResolver(() => TimingSeries, { description: "The first press to the last release of `n` consecutive keys." })
  ngraph(
    @Root() features: SessionFeatures,
    @Arg("n", () => Int, { description: "The number of keys, at least 1. Use 3 for trigraphs." }) ngraphLength: number,
  ): SessionSeries {
    return features.getNgraphSeries(ngraphLength);
  }

  @AuditTextAccess<SessionFeatures>(({ session }) => session)
  @FieldResolver(() => [Float], {
    nullable: "items",
    description:
      "For each keystroke that types a character: the distance from the previous key in key widths, plus 1 if it " +
      "needs Shift.",
  })
  difficulties(@Root() features: SessionFeatures, @Args(() => SliceArgs) range: SliceArgs): Promise<Series> {
    return features.listDifficulties(range);
  }
}

/** The typed text can be inferred from ordered timings, so the list fields require READ_TEXT. */
@Resolver(() => TimingSeries)
class TimingSeriesResolver {
  @FieldResolver()
  count(@Root() series: SessionSeries): Promise<number> {
    return series.loadStatistic("count");
  }

  @FieldResolver()
  min(@Root() series: SessionSeries): Promise<number | null> {
    return series.loadStatistic("min");
  }

  @FieldResolver()
  max(@Root() series: SessionSeries): Promise<number | null> {
    return series.loadStatistic("max");
  }

  @FieldResolver()
  mean(@Root() series: SessionSeries): Promise<number | null> {
    return series.loadStatistic("mean");
  }

  @FieldResolver()
  standardDeviation(@Root() series: SessionSeries): Promise<number | null> {
    return series.loadStatistic("standardDeviation");
  }

  @FieldResolver()
  meanAbsoluteSlope(@Root() series: SessionSeries): Promise<number | null> {
    return series.loadStatistic("meanAbsoluteSlope");
  }

  @FieldResolver()
  entropy(@Root() series: SessionSeries): Promise<number | null> {
    return series.loadStatistic("entropy");
  }

  @AuditTextAccess<SessionSeries>(({ session }) => session)
  @FieldResolver(() => [Float], {
    nullable: "items",
    description: "For each keystroke, the interval that begins with it, or null if there is none.",
  })
  values(@Root() series: SessionSeries, @Args(() => SliceArgs) range: SliceArgs): Promise<Series> {
    return series.listValues(range);
  }

  @AuditTextAccess<SessionSeries>(({ session }) => session)
  @FieldResolver(() => [Float], {
    nullable: "items",
    description: "For each item of `values`, the next item minus this one.",
  })
  slopes(@Root() series: SessionSeries, @Args(() => SliceArgs) range: SliceArgs): Promise<Series> {
    return series.listSlopes(range);
  }

  @AuditTextAccess<SessionSeries>(({ session }) => session)
  @FieldResolver(() => [Float], { description: "The Haar wavelet coefficients of the known values, coarsest first." })
  wavelet(@Root() series: SessionSeries, @Args(() => SliceArgs) range: SliceArgs): Promise<number[]> {
    return series.listWaveletCoefficients(range);
  }
}

export const FEATURE_RESOLVERS = [FeaturesResolver, SessionFeaturesResolver, TimingSeriesResolver] as const;

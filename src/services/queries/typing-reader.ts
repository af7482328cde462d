import DataLoader from "dataloader";
import { type SliceRange, validateSliceRange } from "../../common/slices.js";
import type { Span, Step } from "../../engine/composition/types.js";
import type { Edit, KeyEvent, Keystroke, QualityReport } from "../../engine/keystrokes/types.js";
import type { SessionRecord } from "../../store/records.js";
import { getReadableExtent } from "../../store/repositories/batches.js";
import type { CompositionReport, CompositionSliceRequest } from "../../workers/tasks/composition.js";
import type { ProjectionOutput, ProjectionRequest, TimedWord } from "../../workers/tasks/typing-projections.js";
import type { App } from "../app.js";
import { type ProjectTyping, SessionFeatures } from "./session-features.js";

export type SessionComposition = CompositionReport & { session: SessionRecord };

/** Reads the recorded typing of sessions for one request. The caller must have checked that the actor may see each. */
export class TypingReader {
  private readonly compositions = new DataLoader((sessions: readonly SessionRecord[]) =>
    this.app.analysis.run("composeSessions", sessions),
  );
  private readonly compositionSlices = new DataLoader((requests: readonly CompositionSliceRequest[]) =>
    this.app.analysis.run("sliceCompositions", requests),
  );
  /** Caching is safe because a request names a session extent, whose batches never change. */
  private readonly projections = new DataLoader(
    (requests: readonly ProjectionRequest[]) => this.app.analysis.run("projectTypings", requests),
    { cacheKeyFn: (request) => JSON.stringify(request) },
  );

  constructor(private readonly app: App) {}

  async countKeystrokes(session: SessionRecord): Promise<number> {
    const project = this.createProjector(session);
    return project("countKeystrokes");
  }

  async loadQualityReport(session: SessionRecord): Promise<QualityReport> {
    const project = this.createProjector(session);
    return project("getQualityReport");
  }

  async listKeystrokes(session: SessionRecord, range: SliceRange): Promise<Keystroke[]> {
    const project = this.createProjector(session);
    return project("listKeystrokes", validateSliceRange(range));
  }

  async listWords(session: SessionRecord, range: SliceRange): Promise<TimedWord[]> {
    const project = this.createProjector(session);
    return project("listWords", validateSliceRange(range));
  }

  /** Null if the session's text is deleted. */
  getFeatures(session: SessionRecord): SessionFeatures | null {
    return session.textDeletedAt ? null : new SessionFeatures(session, this.createProjector(session));
  }

  async listEvents(session: SessionRecord, streamId: string | null, range: SliceRange): Promise<KeyEvent[]> {
    const project = this.createProjector(session);
    return project("listEvents", { streamId, range: validateSliceRange(range) });
  }

  async listEdits(session: SessionRecord, streamId: string | null, range: SliceRange): Promise<Edit[]> {
    const project = this.createProjector(session);
    return project("listEdits", { streamId, range: validateSliceRange(range) });
  }

  async loadComposition(session: SessionRecord): Promise<SessionComposition> {
    return { ...(await this.compositions.load(session)), session };
  }

  async listSpans(session: SessionRecord, range: SliceRange): Promise<Span[]> {
    return this.compositionSlices.load({ session, list: "spans", range: validateSliceRange(range) }) as Promise<Span[]>;
  }

  async listSteps(session: SessionRecord, range: SliceRange): Promise<Step[]> {
    return this.compositionSlices.load({ session, list: "steps", range: validateSliceRange(range) }) as Promise<Step[]>;
  }

  /** Returns a function that runs projections of the session's typing in a worker task. */
  private createProjector(session: SessionRecord): ProjectTyping {
    const extent = { ...getReadableExtent(session), eventCount: session.eventCount, byteCount: session.byteCount };
    return (name, ...args) =>
      this.projections.load({ session: extent, name, args }) as Promise<ProjectionOutput<typeof name>>;
  }
}

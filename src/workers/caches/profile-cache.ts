import { decodeProfile, encodeProfile, fitProfile, type Profile } from "../../engine/likelihood/index.js";
import { ENGINE_VERSION } from "../../engine/scoring/parameters.js";
import type { Database } from "../../store/database/handle.js";
import {
  findProfile,
  loadStoredProfiles,
  type ProfileRef,
  saveProfileModel,
  type StoredProfile,
} from "../../store/repositories/profiles.js";
import { loadEnrolledTyping } from "../enrolled-typing.js";
import { type CachedModel, ModelCache } from "./model-cache.js";

/** An upper bound on the size of a profile's tables, which is the same for every profile. */
const PROFILE_BYTES = 48_000;
const LOAD_BATCH_SIZE = 4;

export interface FittedProfile extends CachedModel {
  /** Null if none of the user's enrolled sessions is usable. */
  model: Profile | null;
  /** True if any session in `sessionIds` was enrolled without supervision. */
  unsupervised: boolean;
}

function decodeStoredProfile({ userId, sessionIds, model, unsupervised }: StoredProfile): FittedProfile {
  return { userId, sessionIds, model: model && decodeProfile(model), unsupervised, byteLength: PROFILE_BYTES };
}

/** Likelihood profiles. A cache miss loads the stored model, or fits and stores one if this engine version has none. */
export class ProfileCache extends ModelCache<FittedProfile> {
  constructor(private readonly db: Database) {
    super(LOAD_BATCH_SIZE);
  }

  async getProfiles(profiles: readonly ProfileRef[]): Promise<FittedProfile[]> {
    return this.getOrLoad(profiles, (missingProfiles) => this.loadProfiles(missingProfiles));
  }

  /** Like `getProfiles`, but refits a profile that includes `sessionId` without that session. The refit isn't cached. */
  async getProfilesExcludingSession(sessionId: number, profiles: readonly ProfileRef[]): Promise<FittedProfile[]> {
    const fitted = await this.getProfiles(profiles);
    const index = fitted.findIndex(({ sessionIds }) => sessionIds.includes(sessionId));
    if (index >= 0) fitted[index] = await this.fitUserProfile(fitted[index].userId, sessionId);
    return fitted;
  }

  /** The user's profile, fitted without `excludedSessionId` if that is given. Null if the user has no profile. */
  async findUserProfile(userId: number, excludedSessionId?: number): Promise<FittedProfile | null> {
    const profile = await findProfile(this.db, userId);
    if (!profile) return null;
    const [fitted] = await (excludedSessionId === undefined
      ? this.getProfiles([profile])
      : this.getProfilesExcludingSession(excludedSessionId, [profile]));
    return fitted;
  }

  private async loadProfiles(profiles: ProfileRef[]): Promise<FittedProfile[]> {
    const rows = await loadStoredProfiles(this.db, profiles, ENGINE_VERSION);
    const loaded: FittedProfile[] = [];
    for (const profile of profiles) {
      const row = rows.find(({ id }) => id === profile.id);
      loaded.push(row ? decodeStoredProfile(row) : await this.fitAndStoreProfile(profile));
    }
    return loaded;
  }

  /** Needs no lock: a concurrent enrollment change replaces the profile row, so that the update matches no row. */
  private async fitAndStoreProfile({ id, userId }: ProfileRef): Promise<FittedProfile> {
    const fitted = await this.fitUserProfile(userId);
    const { sessionIds, unsupervised } = fitted;
    const model = fitted.model && new Uint8Array(encodeProfile(fitted.model));
    await saveProfileModel(this.db, id, { engineVersion: ENGINE_VERSION, model, sessionIds, unsupervised });
    return fitted;
  }

  private async fitUserProfile(userId: number, excludedSessionId?: number): Promise<FittedProfile> {
    const sessions = await loadEnrolledTyping(this.db, userId, excludedSessionId);
    return {
      userId,
      sessionIds: sessions.map(({ id }) => id),
      model: sessions.length > 0 ? fitProfile(sessions.map(({ typing }) => typing.keystrokes)) : null,
      unsupervised: sessions.some(({ supervised }) => !supervised),
      byteLength: PROFILE_BYTES,
    };
  }
}

/** The user IDs and models of the profiles that have a model, as parallel arrays. */
export function filterFittedProfiles(profiles: readonly FittedProfile[]): { userIds: number[]; models: Profile[] } {
  const fitted = profiles.filter(({ model }) => model !== null);
  return { userIds: fitted.map(({ userId }) => userId), models: fitted.map(({ model }) => model as Profile) };
}

// GraphQL operations shared by several scenarios. `$id` is a session ID.
import type { GlobalDistances } from "../../src/engine/context-tree/compare.js";

export const AUTHORSHIP_QUERY = `query($id:ID!){authorship(sessionId:$id,first:10){candidateCount
  candidates{user{id} score votes gd{mean median weightedMean weightedMedian}}}}`;

export interface AuthorshipResponse {
  authorship: {
    candidateCount: number;
    candidates: { user: { id: string }; votes: number; gd: GlobalDistances | null }[];
  };
}

export const VERIFICATION_QUERY = `query($id:ID!){verification(sessionId:$id){verdict score
  errorRates{falseMatch falseMismatch} reasons{code message} passages{from to verdict}}}`;

export const ENROLL_MUTATION = "mutation($id:ID!){enrollSession(sessionId:$id){id}}";

export const CLOSE_MUTATION = "mutation($id:ID!,$text:String){closeSession(sessionId:$id,finalText:$text){id}}";

/** The query of the review UI's queue page. */
export const QUEUE_QUERY = `query($courseId:ID){sessions(filter:{courseId:$courseId},order:ATTENTION_FIRST,first:50){totalCount
  nodes{id createdAt closedAt user{id name} course{id name} enrollment{supervised} needsALook review{decision}
    result{current verification{verdict accountedFor reasons{code} passages{verdict}}}}}}`;

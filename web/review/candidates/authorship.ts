import { graphql, type ResultOf } from "../api/graphql.js";

const DISTANCES_FRAGMENT = graphql(`
  fragment Distances on GlobalDistances {
    mean
    median
    weightedMean
    weightedMedian
  }
`);

export const AUTHORSHIP_QUERY = graphql(
  `
    query Authorship($id: ID!, $method: Method!, $first: Int!) {
      authorship(sessionId: $id, method: $method, first: $first) {
        bestCandidate
        candidateCount
        passages {
          from
          to
          attribution
          author {
            id
            name
          }
        }
        candidates {
          rank
          score
          votes
          wordsFound
          enoughWords
          user {
            id
            name
          }
          gd {
            ...Distances
          }
          features {
            feature
            gd {
              ...Distances
            }
          }
        }
      }
    }
  `,
  [DISTANCES_FRAGMENT],
);

export const RANKS_QUERY = graphql(`
  query Ranks($id: ID!, $method: Method!, $first: Int!) {
    authorship(sessionId: $id, method: $method, first: $first) {
      candidates {
        rank
        user {
          id
        }
      }
    }
  }
`);

export type Distances = ResultOf<typeof DISTANCES_FRAGMENT>;
export type Authorship = ResultOf<typeof AUTHORSHIP_QUERY>["authorship"];
export type Candidate = Authorship["candidates"][number];

/** Pairs of a distance's name in the context-tree paper and its field in `GlobalDistances`. */
export const GLOBAL_DISTANCE_FIELDS = [
  ["gdm", "mean"],
  ["gdmed", "median"],
  ["gdwm", "weightedMean"],
  ["gdwmed", "weightedMedian"],
] as const;

import { listLetterDigraphs } from "./letter-digraphs.js";
import { COMMON_LETTER_DIGRAPHS } from "./population-models.js";
import type { Probe } from "./probe.js";

/**
 * The fraction of the probe's letter digraphs that are rare in the population: about 0.05 for English on QWERTY, and
 * higher for other languages and layouts.
 *
 * Any profile enrolled in such a language predicts those digraphs better than the background model does, which raises
 * impostors' scores. Cohort normalization corrects for that. With a small cohort, a match needs a higher threshold.
 */
export function computeRareDigraphRate({ sequence }: Probe): number {
  const digraphs = listLetterDigraphs(sequence);
  return digraphs.filter((digraph) => !COMMON_LETTER_DIGRAPHS.has(digraph)).length / (digraphs.length || 1);
}

import { Problem } from '../../../common/problem.js';
import { type Assay, SEQUENCERS } from '../assay.js';
import { missingPrograms, programsMissingProblem } from '../programs.js';
import { freebayesGermline } from './freebayes-germline.js';
import { nanoporeGermline } from './nanopore-germline.js';
import { pileupSomatic } from './pileup-somatic.js';
import type { Recipe } from './recipe.js';

/** The first that supports a job takes it, so a site's own recipe goes at the top. */
const RECIPES: readonly Recipe[] = [nanoporeGermline, freebayesGermline, pileupSomatic];

export function recipeFor(assay: Assay): Recipe {
  const recipe = RECIPES.find((candidate) => candidate.supports(assay));
  if (recipe) return recipe;
  throw new Problem(
    'invalid_request',
    `No recipe calls ${assay.pipeline} variants from ${assay.sequencer} reads.`,
  );
}

/** Throws unless every program that a job of this kind starts is installed here. */
export function requirePrograms(assay: Assay): void {
  const recipe = recipeFor(assay);
  const trimmer = SEQUENCERS[assay.sequencer].longReads ? [] : ['fastp'];
  const [aligner] = recipe.aligner(assay).buildIndex('', '');
  const missing = missingPrograms([
    ...new Set([...trimmer, aligner, 'samtools', ...recipe.programs, 'bcftools']),
  ]);
  if (missing.length > 0) throw programsMissingProblem(missing);
}

import { Problem } from '../../../common/problem.js';
import { type Assay, SEQUENCERS } from '../assay.js';
import { deepVariant } from './deepvariant.js';
import { freebayesGermline } from './freebayes-germline.js';
import { nanoporeGermline } from './nanopore-germline.js';
import { pileupSomatic } from './pileup-somatic.js';
import type { Recipe } from './recipe.js';

/** The first that supports a job takes it, so a site's own recipe goes at the top. */
const RECIPES: readonly Recipe[] = [nanoporeGermline, freebayesGermline, pileupSomatic];

/** These take a job only where it names them. */
const OPTIONAL_RECIPES: readonly Recipe[] = [deepVariant];

/** The recipe of that name where it suits the assay, and otherwise the usual one. */
export function recipeFor(assay: Assay, preferred?: string): Recipe {
  const recipe = [...OPTIONAL_RECIPES.filter(({ name }) => name === preferred), ...RECIPES].find(
    (candidate) => candidate.supports(assay),
  );
  if (recipe) return recipe;
  throw new Problem(
    'invalid_request',
    `No recipe calls ${assay.pipeline} variants from ${assay.sequencer} reads.`,
  );
}

/** Every program that is started for a job's small variants. */
export function programsOf(recipe: Recipe, assay: Assay): string[] {
  const trimmer = SEQUENCERS[assay.sequencer].longReads ? [] : ['fastp'];
  const [aligner] = recipe.aligner(assay).buildIndex('', '');
  return [...new Set([...trimmer, aligner, 'samtools', ...recipe.programs, 'bcftools'])];
}

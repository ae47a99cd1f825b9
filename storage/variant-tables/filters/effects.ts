import { choiceParameter, listParameter } from '../../../common/parameters.js';
import { IMPACTS, TERMS } from '../../../genomics/consequence/terms.js';
import { IMPACT_OF as STRUCTURAL_IMPACTS } from '../../../genomics/structural/genes/outcome.js';
import { allOf, anyOf, type Statement } from '../statement.js';
import { ANY_ANNOTATION, defineFilter } from './filter.js';

/** A longer list is quicker to join with than to look for one by one. */
const MOST_LOOKED_FOR = 8;

export const GENE_MODELS = { options: ANY_ANNOTATION, layers: ['transcripts'] };

type Wanted = { genes?: readonly string[]; consequence?: readonly string[]; impact?: readonly string[] };
type EffectPart = 'gene' | 'term' | 'impact';

function wantedParts({ genes, consequence, impact }: Wanted): [EffectPart, readonly string[]][] {
  const parts = { gene: genes?.map((gene) => gene.toUpperCase()), term: consequence, impact };
  return Object.entries(parts).flatMap(([part, values]) => (values ? [[part as EffectPart, values]] : []));
}

/** Some transcript has one of these values. */
export function hasEffect(statement: Statement, part: EffectPart, values: readonly string[]): string {
  return anyOf(values.map((value) => `list_contains(effect_${part}s, ${statement.text(value)})`));
}

/** Selects `columns` with `gene` (in capitals), `impact` and `term`, for each wanted effect of the rows that meet `condition`. */
export function matchingEffects(
  statement: Statement,
  wanted: Wanted,
  columns: string,
  condition: string,
): string {
  const matches = wantedParts(wanted).map(([part, values]) => statement.among(part, values));
  return `FROM (SELECT ${columns}, unnest(effect_genes) AS gene, unnest(effect_impacts) AS impact, unnest(effect_terms) AS term
    FROM ${statement.source} WHERE ${condition}) WHERE ${allOf(matches)}`;
}

/** Genes, consequence and impact must hold on the same transcript. */
export const effectsFilter = defineFilter({
  parameters: {
    consequence: listParameter(
      choiceParameter(
        [...TERMS, ...Object.keys(STRUCTURAL_IMPACTS)],
        'expected a Sequence Ontology term, such as missense_variant',
      ),
    ).meta({
      title: 'Consequence',
      description: 'On any transcript; with `gene` or `impact`, on the same one.',
    }),
    impact: listParameter(choiceParameter(IMPACTS)).meta({ title: 'Impact' }),
  },
  needs: { genes: GENE_MODELS, consequence: GENE_MODELS, impact: GENE_MODELS },
  condition(statement, given) {
    const parts = wantedParts(given);
    const short = parts.filter(([, values]) => values.length <= MOST_LOOKED_FOR);
    const onAnyTranscript = allOf(short.map(([part, values]) => hasEffect(statement, part, values)));
    if (parts.length <= 1 && short.length === parts.length) return onAnyTranscript;
    return `row_id IN (SELECT row_id FROM (${matchingEffects(statement, given, 'row_id', onAnyTranscript)}))`;
  },
});

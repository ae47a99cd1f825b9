import { hpoLayer } from '../../genomics/reference/layers/hpo/index.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { ClassificationStore } from '../../storage/classification/classification-store.js';
import { isClassified, type Verdict } from '../../storage/reviews/verdict.js';
import { VerdictStore } from '../../storage/reviews/verdict-store.js';
import { type Case, phenotypeTermsOf } from '../case.js';
import { understandIndication } from '../indication.js';
import type { Lab } from '../lab.js';
import { understandPhenotype } from '../phenotype.js';

/** A gene whose disease explains this share of the phenotype belongs to the reason for testing. */
const INDICATED_FIT = 0.5;

export interface Fit {
  /** The variant's genes that were tested for. */
  sought: string[];
  /** False where no indication is stated, or where it is a phenotype that cannot be read. */
  isKnown: boolean;
}

function statesIndication(ofCase: Case): boolean {
  const { indication, indication_genes, tumour_type } = ofCase;
  return Boolean(indication || tumour_type) || indication_genes.length + phenotypeTermsOf(ofCase).length > 0;
}

/** Where the case says nothing and the patient has not declined, the phenotype that it was classified with stands in. */
async function termsOf({ database }: Lab, ofCase: Case, verdict: Verdict): Promise<string[]> {
  if (statesIndication(ofCase) || ofCase.secondary_findings === false || !isClassified(verdict))
    return phenotypeTermsOf(ofCase);
  return (await new ClassificationStore(database).find(verdict.id))?.request.phenotype_terms ?? [];
}

/** How a variant's genes stand to the indication. The answer is kept, so that no change of bundle can alter it. */
export async function indicationFit(
  lab: Lab,
  { ofCase, bundle }: { ofCase: Case; bundle: Bundle | null },
  verdict: Verdict,
  genes: readonly string[],
): Promise<Fit> {
  const terms = await termsOf(lab, ofCase, verdict);
  if (terms.length === 0 && !statesIndication(ofCase)) return { sought: [], isKnown: false };
  const indication = JSON.stringify([terms, ofCase.indication_genes, ofCase.indication]);
  if (verdict.indication_fit?.indication === indication)
    return { sought: verdict.indication_fit.genes, isKnown: true };

  const named = (await understandIndication(bundle, ofCase.indication_genes)).genes.map((gene) =>
    gene.toUpperCase(),
  );
  const written = ofCase.indication?.split(/[^\w]+/) ?? [];
  const { profile } = understandPhenotype(bundle, terms);
  const sought = genes.filter(
    (gene) =>
      named.includes(gene.toUpperCase()) ||
      written.includes(gene) ||
      (profile?.similarity(gene)?.score ?? 0) >= INDICATED_FIT,
  );
  const isRead = terms.length === 0 || ofCase.type === 'somatic' || Boolean(bundle?.layer(hpoLayer));
  if (isRead)
    await new VerdictStore(lab.database).setIndicationFit(verdict.id, { indication, genes: sought });
  return { sought, isKnown: isRead };
}

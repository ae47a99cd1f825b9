import { isDoubted } from '../../common/gene-validity.js';
import type { Bundle } from '../reference/bundle.js';
import { dosageLayer } from '../reference/layers/dosage/index.js';
import { AUTOSOMAL_RECESSIVE, SUFFICIENT_EVIDENCE } from '../reference/layers/dosage/types.js';
import { geneValidityLayer } from '../reference/layers/gene-validity/index.js';
import { hpoLayer } from '../reference/layers/hpo/index.js';

/** ClinGen has established that one altered copy of the gene causes a disease. */
function hasDominantDisease(bundle: Bundle, gene: string): boolean {
  const curations = bundle.layer(geneValidityLayer)?.ofGene(gene) ?? [];
  return (
    bundle.layer(dosageLayer)?.gene(gene)?.haploinsufficiency === SUFFICIENT_EVIDENCE ||
    curations.some(
      ({ inheritance, validity }) => inheritance === 'autosomal dominant' && !isDoubted(validity),
    )
  );
}

/**
 * Whether one altered copy of the gene only makes a carrier. HPO lists weak dominant associations for many recessive
 * genes, so it is asked about the disease that fits the patient, where one does.
 */
export function needsTwoAlleles(bundle: Bundle, gene: string, diseaseId: string | null): boolean {
  if (hasDominantDisease(bundle, gene)) return false;
  const diseases = bundle.layer(hpoLayer)?.inheritance(gene) ?? [];
  const fitting = diseases.filter(([id]) => id === diseaseId);
  const modes = (fitting.length > 0 ? fitting : diseases).flatMap(([, ofDisease]) => ofDisease);
  if (
    fitting.length === 0 &&
    bundle.layer(dosageLayer)?.gene(gene)?.haploinsufficiency === AUTOSOMAL_RECESSIVE
  )
    return modes.includes('autosomal recessive');
  return modes.length > 0 && modes.every((mode) => mode === 'autosomal recessive');
}

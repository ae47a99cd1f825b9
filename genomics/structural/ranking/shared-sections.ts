import {
  AUTOSOMAL_RECESSIVE,
  type DosageLocus,
  SUFFICIENT_EVIDENCE,
} from '../../reference/layers/dosage/types.js';
import { contains, sharedBases } from '../calls/call.js';
import { type Evidence, nameList, recessiveGenesHarmed, type Scored, scored } from './evidence.js';

type Sensitivity = 'haploinsufficiency' | 'triplosensitivity';

export const NO_CURATION = scored(
  '2',
  null,
  "Not assessed: ClinGen's dosage curation is not installed here.",
);

export const FAMILY_HISTORY = scored('5', null, 'Not assessed: inheritance and phenotype need a reviewer.');

/** Section 1. */
export function genomicContent({ codingGenes, curated, regulatoryCount }: Evidence): Scored {
  if (codingGenes) return scored('1A', 0, 'Involves protein-coding genes.');
  if (regulatoryCount) return scored('1A', 0, 'Involves regulatory elements.');
  if (curated?.some(isOfClinicalInterest))
    return scored('1A', 0, 'Involves a locus that ClinGen links to disease.');
  if (codingGenes === null) return scored('1', null, 'Not assessed: no gene models are installed here.');
  const regulatory =
    regulatoryCount === null ? '; regulatory elements are unknown here' : ' or regulatory element';
  return scored('1B', -60, `Involves no protein-coding gene${regulatory}.`);
}

function isOfClinicalInterest({ haploinsufficiency, triplosensitivity }: DosageLocus): boolean {
  return [haploinsufficiency, triplosensitivity].some((score) => score && score <= AUTOSOMAL_RECESSIVE);
}

/** Section 2A, or 2B where an established region is only touched. */
export function establishedOverlap(evidence: Evidence, sensitivity: Sensitivity): Scored | undefined {
  const { call, effects, curated } = evidence;
  const established = (curated ?? []).filter((locus) => locus[sensitivity] === SUFFICIENT_EVIDENCE);
  const covered = established.filter((locus) => contains(call, locus) || holdsEveryGeneOf(locus, evidence));
  const genes = effects.filter(
    ({ hit }) =>
      hit[sensitivity] === SUFFICIENT_EVIDENCE &&
      hit.main_transcript &&
      (hit.overlap === 'whole' || (sensitivity === 'haploinsufficiency' && hit.coding_fraction === 1)),
  );
  const names = [...genes.map(({ hit }) => hit.symbol), ...covered.map(({ name }) => name)];
  if (names.length > 0)
    return scored('2A', 100, `Covers ${nameList(names)}, with established ${sensitivity}.`);
  const touched = established.filter(({ kind }) => kind === 'region').map(({ name }) => name);
  if (touched.length === 0) return undefined;
  return scored('2B', 0, `Overlaps only part of ${nameList(touched)}, with established ${sensitivity}.`);
}

/** A recurrent region ends in repeats where no assay can place a breakpoint, so its genes define it. */
function holdsEveryGeneOf(locus: DosageLocus, { call, codingGenesIn }: Evidence): boolean {
  if (locus.kind !== 'region') return false;
  const genes = codingGenesIn(locus).filter((gene) => contains(locus, gene));
  return genes.length > 1 && genes.every((gene) => sharedBases(gene, call) > 0);
}

/** Section 3. `limits` are the numbers of genes from which 3B and 3C apply. */
export function geneNumber({ codingGenes }: Evidence, limits: [number, number]): Scored {
  if (codingGenes === null) return scored('3', null, 'Not assessed: no gene models are installed here.');
  const text = `${codingGenes} protein-coding gene${codingGenes === 1 ? '' : 's'}.`;
  if (codingGenes >= limits[1]) return scored('3C', 90, text);
  return codingGenes >= limits[0] ? scored('3B', 45, text) : scored('3A', 0, text);
}

/** What a reviewer should know, though it earns no points. */
export function notes(evidence: Evidence, recessiveSection: string, clinvarSection: string): Scored[] {
  const found: Scored[] = [];
  const recessive = recessiveGenesHarmed(evidence);
  if (recessive.length > 0) {
    const meaning = evidence.call.copyNumber === 0 ? 'no copy is left' : 'look for a second allele';
    found.push(
      scored(
        recessiveSection,
        null,
        `Recessive disease is not scored. Harms ${nameList(recessive)}: ${meaning}.`,
      ),
    );
  }
  const { count, pathogenic, benign } = evidence.clinvar;
  if (count) {
    const tally = `${pathogenic} pathogenic or likely so, ${benign} benign or likely so, ${count - pathogenic - benign} other`;
    found.push(scored(clinvarSection, null, `Cases need a reviewer. Matches in ClinVar: ${tally}.`));
  }
  return found;
}

import {
  AUTOSOMAL_RECESSIVE,
  type DosageLocus,
  SUFFICIENT_EVIDENCE,
} from '../../reference/layers/dosage/types.js';
import type { RankReason } from '../annotation.js';
import { contains, sharedBases } from '../../formats/vcf/structural/call.js';
import { commonVariation } from './common-variation.js';
import { type Evidence, nameList, harmsRecessiveGene, reason, type Sections } from './evidence.js';

type Sensitivity = 'haploinsufficiency' | 'triplosensitivity';

export const NO_CURATION = reason(
  '2',
  null,
  "Not assessed: ClinGen's dosage curation is not installed here.",
);

const FAMILY_HISTORY = reason('5', null, 'Not assessed: inheritance and phenotype need a reviewer.');

/** The five sections of a loss or a gain, around its own section 2. */
export function copyNumberSections(
  evidence: Evidence,
  dosage: Sections,
  geneLimits: [number, number],
): Sections {
  return [
    genomicContent(evidence),
    ...dosage,
    recessiveNote(evidence, '2'),
    geneNumber(evidence, geneLimits),
    commonVariation(evidence, '4O', dosage),
    clinvarNote(evidence, '4'),
    FAMILY_HISTORY,
  ];
}

/** Section 1. */
export function genomicContent({ codingGenes, curated, regulatoryCount }: Evidence): RankReason {
  if (codingGenes) return reason('1A', 0, 'Involves protein-coding genes.');
  if (regulatoryCount) return reason('1A', 0, 'Involves regulatory elements.');
  if (curated?.some(isOfClinicalInterest))
    return reason('1A', 0, 'Involves a locus that ClinGen links to disease.');
  if (codingGenes === null) return reason('1', null, 'Not assessed: no gene models are installed here.');
  const regulatory =
    regulatoryCount === null ? '; regulatory elements are unknown here' : ' or regulatory element';
  return reason('1B', -0.6, `Involves no protein-coding gene${regulatory}.`);
}

function isOfClinicalInterest({ haploinsufficiency, triplosensitivity }: DosageLocus): boolean {
  return [haploinsufficiency, triplosensitivity].some((score) => score && score <= AUTOSOMAL_RECESSIVE);
}

/** Section 2A, or 2B where an established region is only touched. */
export function establishedOverlap(evidence: Evidence, sensitivity: Sensitivity): RankReason | undefined {
  const { call, effects, curated } = evidence;
  const established = (curated ?? []).filter((locus) => locus[sensitivity] === SUFFICIENT_EVIDENCE);
  if (established.length === 0 && !effects.some(({ hit }) => hit[sensitivity] === SUFFICIENT_EVIDENCE))
    return undefined;
  const covered = established.filter((locus) => contains(call, locus) || holdsEveryGeneOf(locus, evidence));
  const genes = effects.filter(
    ({ hit }) =>
      hit[sensitivity] === SUFFICIENT_EVIDENCE &&
      hit.main_transcript &&
      (hit.overlap === 'whole' || (sensitivity === 'haploinsufficiency' && hit.coding_fraction === 1)),
  );
  const names = [...genes.map(({ hit }) => hit.symbol), ...covered.map(({ name }) => name)];
  if (names.length > 0) return reason('2A', 1, `Covers ${nameList(names)}, with established ${sensitivity}.`);
  const touched = established.filter(({ kind }) => kind === 'region').map(({ name }) => name);
  if (touched.length === 0) return undefined;
  return reason('2B', 0, `Overlaps only part of ${nameList(touched)}, with established ${sensitivity}.`);
}

/** A recurrent region ends in repeats where no assay can place a breakpoint, so its genes define it. */
function holdsEveryGeneOf(locus: DosageLocus, { call, codingGenesIn }: Evidence): boolean {
  if (locus.kind !== 'region') return false;
  const genes = codingGenesIn(locus).filter((gene) => contains(locus, gene));
  return genes.length > 1 && genes.every((gene) => sharedBases(gene, call) > 0);
}

/** Section 3. `limits` are the numbers of genes from which 3B and 3C apply. */
function geneNumber({ codingGenes }: Evidence, limits: [number, number]): RankReason {
  if (codingGenes === null) return reason('3', null, 'Not assessed: no gene models are installed here.');
  const text = `${codingGenes} protein-coding gene${codingGenes === 1 ? '' : 's'}.`;
  if (codingGenes >= limits[1]) return reason('3C', 0.9, text);
  return codingGenes >= limits[0] ? reason('3B', 0.45, text) : reason('3A', 0, text);
}

/** The standard is for dominant disease, so this earns no points. */
export function recessiveNote({ call, effects }: Evidence, section: string): RankReason | undefined {
  if (!effects.some(harmsRecessiveGene)) return undefined;
  const names = nameList(effects.filter(harmsRecessiveGene).map(({ hit }) => hit.symbol));
  const meaning = call.copyNumber === 0 ? 'no copy is left' : 'look for a second allele';
  return reason(section, null, `Recessive disease is not scored. Harms ${names}: ${meaning}.`);
}

/** Points for reported cases depend on their phenotypes and families, which a match does not tell. */
export function clinvarNote({ clinvar }: Evidence, section: string): RankReason | undefined {
  const { count, pathogenic, benign } = clinvar;
  if (!count) return undefined;
  const tally = `${pathogenic} pathogenic or likely so, ${benign} benign or likely so, ${count - pathogenic - benign} other`;
  return reason(section, null, `Cases need a reviewer. Matches in ClinVar: ${tally}.`);
}

import type { GeneConstraint } from '../../reference/layers/constraint/types.js';
import { describeEntry } from '../acmg/clinvar-rules.js';
import { PREDICTOR_NAMES } from '../acmg/prediction-rules.js';
import type { EvidenceItem } from '../result.js';
import { describeVariant, percent, plural, shortList } from '../wording.js';
import type { AcmgEvidence, ClinvarEntry, OwnClinvarRecord, Population, Predictor } from './types.js';

/** A fact of the layer that its id names, or nothing where there is none to tell. */
type Fact = [id: string, source: string, summary: string | null | false, layer?: string];

function describePopulation(population: Population): string | null {
  if (population.status === 'absent') return 'Absent, at a position that the data cover.';
  if (population.status === 'unreliable') return `Present, but ${population.why}.`;
  if (population.status !== 'found') return null;
  const { highest, group, alleleNumber, filtering, homozygotes } = population;
  const facts = [
    `Frequency ${percent(highest)} ${group ? `in its highest group (${group})` : 'overall'}`,
    alleleNumber !== null && `of ${alleleNumber} alleles`,
    `filtering frequency ${percent(filtering)}`,
    homozygotes !== null && plural(homozygotes, 'homozygote'),
  ];
  return `${facts.filter(Boolean).join(', ')}.`;
}

function describeConstraint({ pli, loeuf, missenseZ }: GeneConstraint): string {
  const values = Object.entries({ pLI: pli, LOEUF: loeuf, 'missense Z': missenseZ });
  return `${values.map(([name, value]) => `${name} ${value?.toFixed(2) ?? 'unknown'}`).join(', ')}.`;
}

function clinvarItem(entry: ClinvarEntry, summary = `${entry.name}: ${describeEntry(entry)}.`): EvidenceItem {
  const { evidenceId: id, release, variationId } = entry;
  const url =
    variationId === null ? {} : { url: `https://www.ncbi.nlm.nih.gov/clinvar/variation/${variationId}/` };
  return { id, source: 'ClinVar', release, summary, ...url };
}

function ownClinvarItem(record: OwnClinvarRecord): EvidenceItem {
  const somatic = Object.entries({
    Oncogenicity: record.oncogenicity,
    'Somatic impact': record.somaticImpact,
  }).flatMap(([label, assertion]) =>
    assertion
      ? `${label}: ${assertion.significance.replaceAll('_', ' ')}, ${plural(assertion.stars, 'star')}.`
      : [],
  );
  const conditions = record.conditions.length > 0 ? [`Conditions: ${shortList(record.conditions, 5)}.`] : [];
  return clinvarItem(
    record,
    [`This variant: ${describeEntry(record)}.`, ...conditions, ...somatic].join(' '),
  );
}

function commonFacts({ variant, population, gene }: AcmgEvidence): Fact[] {
  const { spectrum, haploinsufficiency, constraint } = gene;
  return [
    [
      'consequence',
      'Gene models',
      variant.consequence.length > 0 && `${describeVariant(variant)}: ${variant.consequence.join(', ')}.`,
      'transcripts',
    ],
    ['gnomad', 'gnomAD', describePopulation(population)],
    [
      'dosage',
      'ClinGen dosage sensitivity',
      haploinsufficiency !== null && `Haploinsufficiency score ${haploinsufficiency}.`,
    ],
    ['constraint', 'gnomAD constraint', constraint && describeConstraint(constraint)],
    [
      'clinvar_gene',
      'ClinVar',
      spectrum &&
        `Other starred records in ${variant.gene}: ${spectrum.pathogenic} pathogenic (${spectrum.pathogenicTruncating} truncating or splice, ${spectrum.pathogenicMissense} missense) and ${spectrum.benignMissense} benign missense.`,
      'clinvar',
    ],
  ];
}

function acmgFacts({ predictions, phenotype }: AcmgEvidence): Fact[] {
  const scores = (Object.keys(predictions) as Predictor[]).map((tool): Fact => [
    tool,
    PREDICTOR_NAMES[tool],
    predictions[tool] !== null && `Score ${predictions[tool]}.`,
  ]);
  if (phenotype.status !== 'compared') return scores;
  const features = phenotype.terms.map(({ id, name }) => {
    const shared = phenotype.matches.find(({ term }) => term.id === id)?.shared;
    return `${name} (${id}) ${!shared ? 'is unrelated' : shared.id === id ? 'is a feature' : `shares only "${shared.name}"`}`;
  });
  return [
    ...scores,
    ['hpo', 'Human Phenotype Ontology', `Against ${phenotype.diseaseId}: ${features.join('; ')}.`],
  ];
}

function ruleItems({
  gene: { panel, criticalRegions },
  variant,
  releases,
  isFrequencyException,
}: AcmgEvidence): EvidenceItem[] {
  const items: EvidenceItem[] = [];
  if (panel || criticalRegions) {
    const summary = `The specification of the ACMG/AMP criteria for ${variant.gene}.`;
    items.push({
      id: 'gene_rules',
      source: panel?.panel ?? 'Gene rules',
      release: releases.gene_rules,
      summary,
      ...(panel?.url ? { url: panel.url } : {}),
    });
  }
  if (isFrequencyException) {
    const source = "BA1 exceptions: ClinGen's list, and any in the gene rules";
    items.push({
      id: 'ba1_exceptions',
      source,
      release: 'Ghosh et al. 2018',
      summary: 'This allele is listed.',
    });
  }
  return items;
}

function otherRecords({ neighbourhood }: AcmgEvidence): EvidenceItem[] {
  if (!neighbourhood) return [];
  const { sameResidue, inLostRegion, benignTruncation } = neighbourhood;
  return [...sameResidue, ...inLostRegion, ...(benignTruncation ? [benignTruncation] : [])].map((entry) =>
    clinvarItem(entry),
  );
}

/** The evidence in words, each fact under the id that criteria cite it by. */
export function evidenceItems(evidence: AcmgEvidence): EvidenceItem[] {
  const facts = [...commonFacts(evidence), ...acmgFacts(evidence)];
  return [
    ...facts.flatMap(([id, source, summary, layer = id]) =>
      summary ? { id, source, release: evidence.releases[layer], summary } : [],
    ),
    ...ruleItems(evidence),
    ...(evidence.clinvar.status === 'found' ? [ownClinvarItem(evidence.clinvar)] : []),
    ...otherRecords(evidence),
  ];
}

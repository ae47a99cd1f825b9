import type { GeneConstraint } from '../../reference/layers/constraint/types.js';
import type { SpliceEffect } from '../../reference/layers/maxentscan/predictor.js';
import { describeEntry } from '../acmg/clinvar-rules.js';
import { PREDICTOR_NAMES } from '../acmg/prediction-rules.js';
import type { EvidenceItem } from '../result.js';
import { describeVariant, percent, plural, shortList } from '../wording.js';
import { describeAssay } from './assays.js';
import { caseItems } from './case-items.js';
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

function describeSplicing({ score, kind, before, after }: SpliceEffect): string {
  if (kind === 'none') return 'No splice site is weakened, and none is made.';
  if (kind === 'branch_point') return 'It changes a likely branch point, of which MaxEntScan has no model.';
  const change = before === null ? `a new site of ${after} bits` : `from ${before} to ${after} bits`;
  return `Score ${score} for ${kind.replace('_', ' ')}: ${change}.`;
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

function acmgFacts({ predictions, splicing, gene: { domains }, phenotype }: AcmgEvidence): Fact[] {
  const scores = (Object.keys(predictions) as Predictor[]).map((tool): Fact => [
    tool,
    PREDICTOR_NAMES[tool],
    predictions[tool] !== null && `Score ${predictions[tool]}.`,
  ]);
  const listed = domains?.map(({ name, first, last }) => `${name} (${first} to ${last})`);
  scores.push(
    ['maxentscan', 'MaxEntScan', splicing && describeSplicing(splicing)],
    ['domains', 'Protein domains', !!listed?.length && `${shortList(listed, 8)}.`],
  );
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

function knowledgeItems({
  assays,
  disease: { curation },
  riskAllele,
  releases,
}: AcmgEvidence): EvidenceItem[] {
  const items: EvidenceItem[] = assays.map((result) => ({
    id: result.evidenceId,
    source: 'MaveDB',
    release: result.assay.id,
    summary: describeAssay(result),
    ...(result.assay.pmid ? { url: `https://pubmed.ncbi.nlm.nih.gov/${result.assay.pmid}/` } : {}),
  }));
  if (curation) {
    const { disease, inheritance, validity, url } = curation;
    const summary = `The gene's link to ${disease} (${inheritance ?? 'inheritance undetermined'}) is classed as ${validity}.`;
    items.push({
      id: 'gene_validity',
      source: 'ClinGen gene-disease validity',
      release: releases.gene_validity,
      summary,
      ...(url ? { url } : {}),
    });
  }
  if (riskAllele?.evidence_id === 'risk_alleles')
    items.push({
      id: 'risk_alleles',
      source: "Varloom's list of established risk alleles (model-labelled)",
      release: null,
      summary: riskAllele.description,
    });
  return items;
}

function otherRecords({ neighbourhood }: AcmgEvidence): EvidenceItem[] {
  if (!neighbourhood) return [];
  const { sameResidue, sameMotif, sameStart, inLostRegion, benignTruncation } = neighbourhood;
  return [
    ...sameResidue,
    ...sameMotif,
    ...sameStart,
    ...inLostRegion,
    ...(benignTruncation ? [benignTruncation] : []),
  ].map((entry) => clinvarItem(entry));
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
    ...knowledgeItems(evidence),
    ...(evidence.caseFacts ? caseItems(evidence.caseFacts) : []),
  ];
}

import { VUS } from '../../../genomics/classification/codes.js';
import { percent, shortList } from '../../../genomics/classification/wording.js';
import { describeCall } from '../../../genomics/inheritance/origin.js';
import { NORMAL_SUFFIX } from '../../sample-links.js';
import {
  type Finding,
  isPathogenic,
  type ReportContent,
  type SmallFinding,
  type SvFinding,
} from '../report.js';
import { alleleName, capitalised, count, dayOf, ORIGIN_NAMES, words } from '../wording.js';
import { type Block, facts, paragraph, table, type Tone } from './blocks.js';
import { isTiered, tieredBlocks, tieredFacts } from './tumour.js';

const GENES_DESCRIBED = 5;
const GENES_PRINTED = 100;
const RANK_METHODS = { acmg_clingen: 'ACMG/ClinGen points', varloom: "Varloom's own points" };

function toneOf(finding: Finding): Tone {
  if (isPathogenic(finding) || ['Tier I', 'Tier II'].includes(finding.classification)) return 'significant';
  return [VUS, 'Tier III'].includes(finding.classification) ? 'uncertain' : 'neutral';
}

function conditionOf({ condition, listed_for }: Finding): string | null {
  if (listed_for) return capitalised(listed_for);
  if (!condition) return null;
  const notes = [condition.id !== condition.name && condition.id, condition.inheritance].filter(Boolean);
  return notes.length > 0 ? `${condition.name} (${notes.join(', ')})` : condition.name;
}

function zygosityOf({ zygosity, call, origin }: Finding): string {
  if (zygosity) return capitalised(zygosity);
  return origin !== 'germline' && call?.allele_fraction
    ? `${percent(call.allele_fraction)} of reads`
    : 'Unknown';
}

function inheritanceOf({ inheritance, origin }: Finding): string {
  if (origin === 'somatic') return 'Somatic';
  return capitalised(inheritance ? ORIGIN_NAMES[inheritance.kind] : 'unknown');
}

function callsOf({ genotypes }: Finding): string {
  return Object.entries(genotypes ?? {})
    .map(([who, call]) => `${who.replace(NORMAL_SUFFIX, ' (normal)')}: ${describeCall(call)}`)
    .join('\n');
}

function doubtsOf({ filter, low_confidence }: Finding): string {
  return [
    filter !== null && filter !== 'PASS' && `The caller's FILTER is ${filter}.`,
    low_confidence && 'Low confidence.',
  ]
    .filter(Boolean)
    .join(' ');
}

function smallFacts(finding: SmallFinding, { assembly }: ReportContent): Record<string, string | null> {
  const place = alleleName(finding);
  return {
    Variant: [finding.hgvsc, finding.hgvsp].filter(Boolean).join('\n'),
    Position: place && [place, assembly && `(${assembly})`].filter(Boolean).join(' '),
    Consequence: capitalised(finding.consequence.map(words).join(', ')),
  };
}

function structuralFacts(
  { sv, genes, chrom, engine, status, class: signed }: SvFinding,
  { assembly }: ReportContent,
): Record<string, string | null> {
  if (!sv || !engine) return { 'Computed rank': 'None, since this kind of record cannot be ranked' };
  const effects = sv.genes.map(
    ({ symbol, transcript, consequence, location }) =>
      `${symbol} (${transcript}): ${words(consequence)}, ${location}`,
  );
  return {
    Position: `${chrom}:${sv.start}-${sv.end} (${assembly})${sv.length ? `, ${count(Math.abs(sv.length))} bases` : ''}`,
    'Other end': sv.mate && `${sv.mate.chrom}:${sv.mate.pos}`,
    'Copy number': sv.copy_number?.toString() ?? null,
    Genes: sv.gene_count === null ? 'Unknown' : shortList(genes, GENES_PRINTED) || 'None',
    Effect: effects.length <= GENES_DESCRIBED ? effects.join('\n') : null,
    Fusions: sv.fusions.map((fusion) => `${fusion.five_prime_gene}::${fusion.three_prime_gene}`).join(', '),
    'Dosage regions': sv.dosage_regions.map(({ name }) => name).join('\n'),
    'Computed rank': `${engine.rank} of 5 (${RANK_METHODS[engine.rank_method]}: ${engine.score})`,
    "Reviewer's class": `${signed} of 5${status === 'overridden' ? ', which overrides the rank' : ''}`,
  };
}

function germlineFacts(finding: Finding): Record<string, string | null> {
  return {
    Condition: conditionOf(finding),
    Note: finding.reporting_condition,
    Zygosity: zygosityOf(finding),
    Inheritance: [inheritanceOf(finding), finding.inheritance?.reason].filter(Boolean).join('. '),
  };
}

function criteriaOf({ criteria, criteria_removed }: SmallFinding): Block[] {
  return table([...criteria, ...criteria_removed], {
    Criterion: [11, ({ code }) => words(code)],
    Strength: [
      13,
      (one) => (criteria.includes(one) ? capitalised(words(one.strength ?? 'met')) : 'Set aside'),
    ],
    Evidence: [76, ({ reason, source }) => (source === 'rule' ? reason : `${reason} (by the ${source})`)],
  });
}

function rankReasonsOf({ sv }: SvFinding): Block[] {
  return table(sv?.reasons ?? [], {
    Section: [11, ({ section }) => section],
    Points: [13, ({ points }) => points?.toString() ?? 'Not assessed'],
    'Evidence for the computed rank': [76, ({ text }) => text],
  });
}

/** The findings at a glance. */
export function findingsTable(findings: readonly Finding[]): Block[] {
  return table(findings, {
    Variant: [34, ({ name, section }) => (section === 'primary' ? name : `${name} (${section} finding)`)],
    Zygosity: [14, zygosityOf],
    Inheritance: [13, inheritanceOf],
    Condition: [23, ({ condition, listed_for }) => (listed_for ? capitalised(listed_for) : condition?.name)],
    Class: [16, ({ classification }) => classification],
  });
}

export function findingBlock(finding: Finding, report: ReportContent): Block {
  const { finding_id, name, classification, reviewers, sources } = finding;
  const isStructural = finding.classification_type === 'sv';
  const signed = reviewers.map(
    ({ reviewer, reviewed_at, comment }) =>
      `${reviewer}, ${dayOf(reviewed_at)}${comment ? `: ${comment}` : ''}`,
  );
  const releases = sources.map(({ name, release }) => (release ? `${name} (${release})` : name));
  const blocks = [
    paragraph(
      finding.interpretation_is_draft && 'Draft by a language model, not yet accepted by a reviewer:',
      true,
    ),
    paragraph(finding.interpretation),
    facts({
      ...(isStructural ? structuralFacts(finding, report) : smallFacts(finding, report)),
      ...(isTiered(finding) ? tieredFacts(finding) : germlineFacts(finding)),
      Calls: callsOf(finding),
      'Doubts about the call': doubtsOf(finding),
    }),
    isStructural ? rankReasonsOf(finding) : isTiered(finding) ? tieredBlocks(finding) : criteriaOf(finding),
    facts({ 'Signed by': signed.join('\n') }),
    paragraph(releases.length > 0 && `Sources of this finding: ${releases.join('; ')}.`, true),
  ];
  return {
    kind: 'finding',
    finding_id,
    title: name,
    classification,
    tone: toneOf(finding),
    blocks: blocks.flat(),
  };
}

import { Problem } from '../../../common/problem.js';
import type { Warning } from '../../../common/warning.js';
import type { Bundle } from '../../reference/bundle.js';
import { civicLayer } from '../../reference/layers/civic/index.js';
import { genesLayer } from '../../reference/layers/genes/index.js';
import { transcriptsLayer } from '../../reference/layers/transcripts/index.js';
import { deletionCriteria } from '../oncogenicity/criteria.js';
import type { AlterationData } from '../request.js';
import { type Alteration, type AmpJudgement, RESULT_FORMAT_VERSION, type VariantInfo } from '../result.js';
import { civicStatements, gatherClinical, type Subject, type TumourContext } from './clinical.js';
import { geneRole } from './gene-role.js';
import { alterationCriteria } from './judge.js';
import type { AlterationEvidence } from './types.js';
import { matchesAlteration } from './variant-match.js';

const SHAPES: Record<Alteration['type'], { alt: string; consequence: string }> = {
  amplification: { alt: '<DUP>', consequence: 'transcript_amplification' },
  deletion: { alt: '<DEL>', consequence: 'transcript_ablation' },
  fusion: { alt: '<BND>', consequence: 'gene_fusion' },
};

/** The gene's present symbol, and then those that it once had. */
function symbolsOf(bundle: Bundle, name: string): string[] {
  const upper = name.trim().toUpperCase();
  const installed = bundle.layer(transcriptsLayer)?.byGene(upper)[0]?.symbol;
  const found = bundle.layer(genesLayer)?.search(installed ?? upper) ?? [];
  const isCurrent = installed || bundle.layer(civicLayer)?.gene(upper);
  if (!isCurrent && found.length > 1) {
    const symbols = found.map(({ symbol }) => symbol).join(' or ');
    throw new Problem('ambiguous_variant', `${name} may be the gene ${symbols}. Give the approved symbol.`);
  }
  const symbol = installed ?? (isCurrent ? upper : found[0]?.symbol);
  if (!symbol)
    throw new Problem(
      'invalid_variant',
      `No installed source knows a gene ${name}. Give its approved symbol.`,
    );
  return [symbol, ...(found.length === 1 ? [found[0].symbol, ...found[0].previousSymbols] : [])];
}

export function alterationName(type: Alteration['type'], genes: string[]): string {
  return `${genes.join('::')} ${type}`;
}

/** It has no coordinates of its own, so it stands at its gene, and is the same variant wherever it has the same name. */
function variantInfoOf(bundle: Bundle, alteration: Alteration, gene: string): VariantInfo {
  const transcript = bundle.layer(transcriptsLayer)?.byGene(gene)[0];
  const { alt, consequence } = SHAPES[alteration.type];
  return {
    chrom: transcript?.contig.name ?? '',
    pos: transcript?.start ?? 0,
    ref: 'N',
    alt,
    gene,
    assembly: bundle.assembly,
    normalized: { chrom: '', pos: 0, ref: 'N', alt: `<${alteration.name}>` },
    transcript: null,
    consequence: [consequence],
    hgvsc: null,
    hgvsp: null,
    alteration,
  };
}

function subjectOf(type: Alteration['type'], names: string[][], isSuppressor: boolean): Subject {
  const role = { activates: false, inactivates: type === 'deletion' && isSuppressor };
  const upper = names.map((symbols) => symbols.map((symbol) => symbol.toUpperCase()));
  return {
    genes: names.map(([symbol]) => symbol),
    isAmplified: type === 'amplification',
    fits: (pattern) => matchesAlteration(pattern, type, upper, role),
    clinvar: null,
  };
}

/** The partner that CIViC describes as fused, else one that is an oncogene, else the 3' gene. */
function driverOfFusion(bundle: Bundle, subject: Subject): string {
  const weight = (gene: string) =>
    civicStatements(bundle, { ...subject, genes: [gene] }).length +
    Number(geneRole(bundle, gene).oncogene) / 2;
  const [five, three] = subject.genes;
  return weight(five) > weight(three) ? five : three;
}

function reversedFusionWarnings(bundle: Bundle, names: string[][], found: number): Warning[] {
  const reversed = subjectOf('fusion', names.toReversed(), false);
  if (found > 0 || civicStatements(bundle, reversed).length === 0) return [];
  const message = `The evidence is on ${reversed.genes.join('::')}, of which this is the reciprocal. Give the 5' gene first.`;
  return [{ code: 'reciprocal_fusion', message }];
}

function whyCivicIsSilent(bundle: Bundle): string | null {
  const civic = bundle.layer(civicLayer);
  if (!civic) return 'CIViC is not installed.';
  return civic.hasAlterations
    ? null
    : 'The installed copy of CIViC has small variants only. Run "varloom data install" again.';
}

export function gatherAlteration(
  bundle: Bundle,
  data: AlterationData,
  context: TumourContext,
): AlterationEvidence {
  const type = 'fusion' in data ? 'fusion' : data.alteration;
  const names = ('fusion' in data ? data.fusion : [data.gene]).map((name) => symbolsOf(bundle, name));
  if (names[0][0] === names[1]?.[0])
    throw new Problem('invalid_variant', 'A fusion needs two different genes.');
  const subject = subjectOf(type, names, geneRole(bundle, names[0][0]).suppressor);
  const gene = type === 'fusion' ? driverOfFusion(bundle, subject) : subject.genes[0];
  const clinical = gatherClinical(bundle, subject, context);
  const { id, assembly, synthetic } = bundle;
  const silent = whyCivicIsSilent(bundle);
  return {
    type: 'alteration',
    variant: variantInfoOf(
      bundle,
      { type, genes: subject.genes, name: alterationName(type, subject.genes) },
      gene,
    ),
    reference: { id, assembly, synthetic },
    role: geneRole(bundle, gene),
    whyCivicIsSilent: silent,
    ...clinical,
    warnings: [
      ...(silent ? [{ code: 'evidence_not_installed', message: silent }] : []),
      ...clinical.warnings,
      ...(type === 'fusion' ? reversedFusionWarnings(bundle, names, clinical.findings.length) : []),
    ],
  };
}

export function judgeAlteration(evidence: AlterationEvidence): AmpJudgement {
  const { variant, role, statements, tumourType } = evidence;
  return {
    classification_type: 'amp',
    format_version: RESULT_FORMAT_VERSION,
    variant_info: variant,
    evidence: [...(role.item ? [role.item] : []), ...statements],
    warnings: evidence.warnings,
    reference: evidence.reference,
    condition: tumourType.condition,
    tumour_type: tumourType.entered,
    criteria: alterationCriteria(evidence),
    findings: evidence.findings,
    partial_profiles: evidence.partialProfiles,
    oncogenicity: variant.alteration!.type === 'deletion' ? { criteria: deletionCriteria(evidence) } : null,
  };
}

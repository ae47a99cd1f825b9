import type { Warning } from '../../../common/warning.js';
import type { Bundle } from '../../reference/bundle.js';
import { civicLayer } from '../../reference/layers/civic/index.js';
import type { CivicProfile, VariantPattern } from '../../reference/layers/civic/types.js';
import type { OwnClinvar } from '../evidence/types.js';
import type { Finding } from '../result.js';
import { shortList } from '../wording.js';
import { biomarkerProfiles, type LaboratoryKnowledge } from './biomarkers.js';
import { DIAGNOSTIC_MARKERS, MARKER_NOTICE, MARKERS_VERSION } from './diagnostic-markers.js';
import {
  clinvarFindings,
  evidenceIdOf,
  findingOf,
  isClinical,
  itemOf,
  type MatchedStatement,
  type StatementSource,
  studiedDiseases,
  withoutOverruled,
} from './findings.js';
import { gradeIn, MATCH_ORDER } from './levels.js';
import type { OwnMarker } from './tumour-names.js';
import { tumourMatcherOf } from './tumour-type.js';
import type { ClinicalEvidence } from './types.js';
import { matchOf } from './variant-match.js';

/** A variant, as far as the statements of any source need to know it. */
export interface Subject extends OwnMarker {
  fits(pattern: VariantPattern): boolean;
  clinvar: OwnClinvar | null;
}

export interface TumourContext {
  tumourTexts: string[];
  laboratory: LaboratoryKnowledge;
}

function narrowestMatch(patterns: VariantPattern[], { fits }: Subject): Finding['variant_match'] | undefined {
  const kinds = patterns.filter(fits).map(matchOf);
  return MATCH_ORDER.find((kind) => kinds.includes(kind));
}

function matching(
  source: StatementSource,
  profilesOf: (gene: string) => CivicProfile[],
  subject: Subject,
): MatchedStatement[] {
  const matched = subject.genes.flatMap(profilesOf).flatMap(({ name: profile, patterns, statements }) => {
    const match = narrowestMatch(patterns, subject);
    return match ? statements.map((statement) => ({ source, statement, profile, match })) : [];
  });
  // A fusion's statement may be filed under both of its genes.
  return [...new Map(matched.map((each) => [each.statement.id, each])).values()];
}

export function civicStatements(bundle: Bundle, subject: Subject): MatchedStatement[] {
  return matching('civic', (gene) => bundle.layer(civicLayer)?.gene(gene)?.profiles ?? [], subject);
}

function combinationsWith(bundle: Bundle, subject: Subject) {
  return (bundle.layer(civicLayer)?.combinations() ?? []).flatMap(({ name, parts, statements }) => {
    const met = [...parts.keys()].filter((at) =>
      parts[at].some(({ gene, patterns }) => subject.genes.includes(gene) && patterns.some(subject.fits)),
    );
    if (met.length === 0) return [];
    const matched = statements.map((statement): MatchedStatement => ({
      source: 'civic',
      statement,
      profile: name,
      match: 'exact',
    }));
    return { name, part_count: parts.length, parts_met: met, statements: matched.filter(isClinical) };
  });
}

function fusionWarnings(findings: Finding[]): Warning[] {
  const profiles = new Set(findings.map(({ variant }) => variant).filter((name) => name.includes(' AND ')));
  const message = `Some findings hold only if the tumour also has the gene's fusion: ${shortList([...profiles])}.`;
  return profiles.size > 0 ? [{ code: 'fusion_assumed', message }] : [];
}

function markerWarnings(
  findings: Finding[],
  diseases: string[],
  { markersApproved }: LaboratoryKnowledge,
): Warning[] {
  const marker = findings.find(({ model_labelled, disease }) => model_labelled && diseases.includes(disease));
  if (!marker || markersApproved) return [];
  return [
    {
      code: 'model_labelled_marker',
      message: `The diagnostic finding in ${marker.disease} needs checking. ${MARKER_NOTICE}`,
    },
  ];
}

/** Gathers every source's clinical statements on a variant. `alsoCited` are those that other criteria rest on. */
export function gatherClinical(
  bundle: Bundle,
  subject: Subject,
  { tumourTexts, laboratory }: TumourContext,
  alsoCited: MatchedStatement[] = [],
): ClinicalEvidence {
  const clinical = [
    ...civicStatements(bundle, subject),
    ...matching('marker', (gene) => biomarkerProfiles(DIAGNOSTIC_MARKERS, gene), subject),
    ...matching('laboratory', (gene) => biomarkerProfiles(laboratory.biomarkers, gene), subject),
  ].filter(isClinical);
  const combinations = combinationsWith(bundle, subject);
  const matcher = tumourMatcherOf(bundle);
  const { tumourType, warnings } = matcher.match(
    tumourTexts,
    studiedDiseases(clinical, subject.clinvar),
    subject,
  );
  const findings = withoutOverruled(clinical.map(findingOf));
  const kept = new Set(findings.map(({ evidence_id }) => evidence_id));
  const cited = new Set([...clinical.filter((each) => kept.has(evidenceIdOf(each))), ...alsoCited]);
  const releases = { civic: bundle.release('civic'), marker: MARKERS_VERSION, laboratory: null };
  return {
    findings: [
      ...findings,
      ...(subject.clinvar ? clinvarFindings(subject.clinvar, tumourType.diseases) : []),
    ],
    statements: [
      ...new Map(
        [...cited].map((each) => [evidenceIdOf(each), itemOf(each, releases[each.source])]),
      ).values(),
    ],
    tumourType,
    partialProfiles: combinations.map(({ statements, ...profile }) => {
      const { diseases } = matcher.match(tumourTexts, studiedDiseases(statements, null), subject).tumourType;
      return { ...profile, findings: gradeIn(new Set(diseases), statements.map(findingOf)) };
    }),
    warnings: [
      ...warnings,
      ...fusionWarnings(findings),
      ...markerWarnings(findings, tumourType.diseases, laboratory),
    ],
  };
}

import { describeEntry, withoutOwnRecord } from '../acmg/clinvar-rules.js';
import { whyNoFrequency } from '../acmg/frequency-rules.js';
import { met, notAssessed, notMet } from '../assessment.js';
import { AMP_CODES, type AmpCode } from '../codes.js';
import { isBenign } from '../evidence/known-variants.js';
import { MIN_ALLELE_NUMBER } from '../evidence/population.js';
import type { OwnClinvar } from '../evidence/types.js';
import type { AmpLevel, Assessment, Criterion, EvidenceItem } from '../result.js';
import { percent, plural, shortList } from '../wording.js';
import { assessLevel, gradeFindings } from './levels.js';
import type { AlterationEvidence, AmpEvidence, ClinicalEvidence } from './types.js';

/** The usual limit of a polymorphism (Li 2017). */
const COMMON_FREQUENCY = 0.01;
/** One tumour at a hot residue may be a passenger. */
const RECURRENT_TUMOURS = 2;
/** At a residue this hot any missense change counts (Horak 2022 draws the same line). */
const MAJOR_HOTSPOT_TUMOURS = 50;

export function isRecurrent({
  hotspot,
  hotspotTumours,
  effect,
}: Pick<AmpEvidence, 'hotspot' | 'hotspotTumours' | 'effect'>): boolean {
  return (
    hotspotTumours >= RECURRENT_TUMOURS ||
    (effect.kind === 'missense' && (hotspot?.tumours ?? 0) >= MAJOR_HOTSPOT_TUMOURS)
  );
}

export function isOncogenicInClinvar(clinvar: OwnClinvar): boolean {
  if (clinvar.status !== 'found' || !clinvar.oncogenicity?.stars) return false;
  return /^(likely_)?oncogenic/i.test(clinvar.oncogenicity.significance);
}

function tumourTypeRule({ tumourType: { status, diseases }, findings }: ClinicalEvidence): Assessment {
  if (status === 'none_given') return notAssessed('No tumour type was given; send it in phenotype_terms.');
  if (status === 'not_understood')
    return notAssessed(
      'The tumour type was not recognised; try its usual name, its OncoTree code or its DOID.',
    );
  const matching = findings.filter(({ disease }) => diseases.includes(disease));
  if (matching.length === 0) return notMet('No finding on this variant concerns this tumour type.');
  const names = shortList([...new Set(matching.map(({ disease }) => disease))], 5);
  return met(
    null,
    `Findings in ${names} count as findings in this tumour type.`,
    matching.map(({ evidence_id }) => evidence_id),
  );
}

function hotspotRule(evidence: AmpEvidence): Assessment {
  const { hotspot, hotspotTumours, releases } = evidence;
  if (releases.hotspots === null) return notAssessed('The hotspots layer is not installed.');
  if (!hotspot) return notMet('It is not a substitution at a known hotspot.');
  const reason = `The residue is a hotspot, changed in ${plural(hotspot.tumours, 'tumour')}; ${hotspotTumours} had this change.`;
  return isRecurrent(evidence) ? met(null, reason, ['hotspots']) : notMet(reason, ['hotspots']);
}

function oncogenicRule({ clinvar, oncogenicIds, releases }: AmpEvidence): Assessment {
  const inClinvar = clinvar.status === 'found' && isOncogenicInClinvar(clinvar) ? [clinvar.evidenceId] : [];
  const sources = [inClinvar.length > 0 && 'ClinVar', oncogenicIds.length > 0 && 'CIViC'].filter(Boolean);
  if (sources.length > 0)
    return met(null, `It is oncogenic according to ${sources.join(' and ')}.`, [
      ...inClinvar,
      ...oncogenicIds,
    ]);
  const wasSought = releases.civic !== null || clinvar.status === 'found' || clinvar.status === 'absent';
  return wasSought
    ? notMet('The installed sources do not state that it is oncogenic.')
    : notAssessed('Neither CIViC nor ClinVar could be consulted.');
}

function commonRule({ population }: AmpEvidence): Assessment {
  if (population.status === 'absent') return notMet('Absent from gnomAD.', ['gnomad']);
  if (population.status !== 'found') return notAssessed(whyNoFrequency(population));
  if ((population.alleleNumber ?? Infinity) < MIN_ALLELE_NUMBER) {
    return notAssessed(`gnomAD's frequency rests on only ${population.alleleNumber} alleles.`, ['gnomad']);
  }
  const isCommon = population.filtering >= COMMON_FREQUENCY;
  const reason = `The filtering frequency, ${percent(population.filtering)}, ${isCommon ? 'reaches' : 'is below'} ${percent(COMMON_FREQUENCY)}.`;
  return isCommon ? met(null, reason, ['gnomad']) : notMet(reason, ['gnomad']);
}

function benignRule({ clinvar }: AmpEvidence): Assessment {
  if (clinvar.status !== 'found') return withoutOwnRecord(clinvar.status);
  const ids = [clinvar.evidenceId];
  const somatic = [clinvar.oncogenicity, clinvar.somaticImpact].find(
    (assertion) => assertion?.stars && /benign/i.test(assertion.significance),
  );
  if (somatic)
    return met(null, `ClinVar's somatic record: ${somatic.significance.replaceAll('_', ' ')}.`, ids);
  const reason = `ClinVar's germline record: ${describeEntry(clinvar)}.`;
  return isBenign(clinvar.classification) && clinvar.stars >= 2
    ? met(null, reason, ids)
    : notMet(reason, ids);
}

/** The facts that only a tumour's criteria cite. */
export function somaticItems({
  hotspot,
  hotspotTumours,
  role,
  statements,
  releases,
}: AmpEvidence): EvidenceItem[] {
  const hotspotItem = hotspot && {
    id: 'hotspots',
    source: 'Cancer Hotspots',
    release: releases.hotspots,
    summary: `The residue is changed in ${hotspot.tumours} tumours, ${hotspotTumours} of them in this way.`,
  };
  return [hotspotItem, role.item, ...statements].filter((item) => item !== null);
}

type ClinicalCode = `LEVEL_${AmpLevel}` | 'TUMOUR_TYPE';

/** `whyUnknown` says why finding nothing would prove nothing. */
function clinicalRules(
  evidence: ClinicalEvidence,
  whyUnknown: string | null,
): Record<ClinicalCode, Assessment> {
  const tumourType = tumourTypeRule(evidence);
  const graded = gradeFindings(evidence.findings, tumourType);
  const levelRule = (level: AmpLevel) => {
    const assessment = assessLevel(level, graded, tumourType);
    return assessment.state === 'met' || whyUnknown === null ? assessment : notAssessed(whyUnknown);
  };
  return {
    LEVEL_A: levelRule('A'),
    LEVEL_B: levelRule('B'),
    LEVEL_C: levelRule('C'),
    LEVEL_D: levelRule('D'),
    TUMOUR_TYPE: tumourType,
  };
}

function asCriteria(assessments: Record<AmpCode, Assessment>): Criterion[] {
  return AMP_CODES.map((code) => ({ code, ...assessments[code], source: 'rule' }));
}

export function ampCriteria(evidence: AmpEvidence): Criterion[] {
  const unknownEffect =
    evidence.effect.kind === 'unknown'
      ? 'The installed gene models and sequence do not tell what the variant does.'
      : null;
  return asCriteria({
    ...clinicalRules(evidence, evidence.releases.civic === null ? 'CIViC is not installed.' : unknownEffect),
    HOTSPOT: hotspotRule(evidence),
    ONCOGENIC: oncogenicRule(evidence),
    COMMON: commonRule(evidence),
    BENIGN: benignRule(evidence),
  });
}

export function alterationCriteria(evidence: AlterationEvidence): Criterion[] {
  const smallVariantsOnly = notAssessed('This is assessed only for a small variant.');
  return asCriteria({
    ...clinicalRules(evidence, evidence.whyCivicIsSilent),
    HOTSPOT: smallVariantsOnly,
    ONCOGENIC: smallVariantsOnly,
    COMMON: smallVariantsOnly,
    BENIGN: smallVariantsOnly,
  });
}

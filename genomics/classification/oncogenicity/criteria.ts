import { describeEntry } from '../acmg/clinvar-rules.js';
import { whyNoFrequency } from '../acmg/frequency-rules.js';
import { acmgCriteria } from '../acmg/judge.js';
import { isOncogenicInClinvar } from '../amp/judge.js';
import type { AlterationEvidence, AmpEvidence, ClinicalEvidence, GeneRole } from '../amp/types.js';
import { met, notAssessed, notMet } from '../assessment.js';
import { type AcmgCode, ONCOGENICITY_CODES, type OncogenicityCode, type Strength } from '../codes.js';
import { isBenign, isPathogenic } from '../evidence/known-variants.js';
import { MIN_ALLELE_NUMBER } from '../evidence/population.js';
import type { ClinvarEntry, EvidenceBase } from '../evidence/types.js';
import type { Assessment, Criterion } from '../result.js';
import { percent, plural } from '../wording.js';
import { granthamDistance } from './grantham.js';

export type OncogenicityEvidence = EvidenceBase & Omit<AmpEvidence, 'type' | keyof ClinicalEvidence>;

/** `germline` gives the ACMG rule that reads the same data. */
type Rule = (evidence: OncogenicityEvidence, germline: (code: AcmgCode) => Assessment) => Assessment;

const HOTSPOT = { residueTumours: 50, changeTumours: 10 };
/** A domain with this many hotspots is taken to be critical, since a match to a domain's family does not show that. */
const CRITICAL_DOMAIN_HOTSPOTS = 2;
const LARGE_SHARE = 0.1;
const COMMON = 0.01;
const EXTREMELY_RARE = 0.0001;

function noRole({ item }: GeneRole, gene: string, wanted: string): Assessment {
  return item
    ? notMet(`${gene || 'The gene'} is not known as ${wanted}.`, [item.id])
    : notAssessed('Neither the cancer_genes layer nor CIViC is installed.');
}

/** The germline rule's verdict, at this procedure's own strength. */
function asStrength({ state, reason, evidence_ids }: Assessment, strength: Strength): Assessment {
  return { state, strength: state === 'met' ? strength : null, reason, evidence_ids };
}

const OVS1: Rule = ({ effect: { loss, proteinLength }, role, variant, molecular }) => {
  if (!loss)
    return notMet('It is not a nonsense, frameshift, canonical splice or start-loss variant.', [
      'consequence',
    ]);
  if (!role.suppressor) return noRole(role, variant.gene, 'a tumour suppressor');
  if (loss.outcome === 'none') return notMet(`${loss.explanation}.`, ['consequence']);
  const matters = (molecular.neighbourhood?.inLostRegion.length ?? 0) > 0;
  const isLarge = loss.lost[1] - loss.lost[0] + 1 > LARGE_SHARE * proteinLength;
  const partial = loss.outcome === 'shorter_protein' && (matters || isLarge) ? 'strong' : 'moderate';
  const reason = `${loss.explanation}, and ${variant.gene} is a tumour suppressor.`;
  return met(loss.outcome === 'no_product' ? 'very_strong' : partial, reason, ['consequence', 'gene_role']);
};

const NO_STUDY = 'No installed source has a functional study of it.';

const OS1: Rule = ({ role, effect, molecular }) => {
  if (!effect.newResidue) return notMet('It is not a missense change.', ['consequence']);
  if (!molecular.neighbourhood) return notAssessed('ClinVar is not installed.');
  const record = molecular.neighbourhood.sameResidue.find(
    (other) => other.newResidue === effect.newResidue && !other.nearSpliceSite,
  );
  if (!record || (!role.suppressor && !role.oncogene))
    return notMet('No other variant that makes the same protein change is known to be oncogenic.');
  const reason = `Another variant of this cancer gene makes the same protein change, and is ${describeEntry(record)}.`;
  return met(certaintyOf(record), reason, [record.evidenceId, 'gene_role']);
};

/** A verdict that is only "likely", or that one submitter gave, counts a step less. */
function certaintyOf({ classification, stars }: ClinvarEntry): Strength {
  return stars >= 2 && (classification === 'pathogenic' || classification === 'benign')
    ? 'strong'
    : 'moderate';
}

function standIn(strength: Strength, what: string, evidenceIds: string[]): Assessment {
  return met(
    strength,
    `${what} That stands in for a functional study, which the installed sources lack; check the literature.`,
    evidenceIds,
  );
}

/** What curators have concluded of this very variant, mostly from functional studies that no free table lists. */
function curatedEffect({
  clinvar,
  establishedIds,
  studies,
  role,
  effect,
  population,
}: OncogenicityEvidence): Assessment | null {
  if (clinvar.status === 'found' && isOncogenicInClinvar(clinvar))
    return standIn('strong', 'ClinVar has the variant as oncogenic.', [clinvar.evidenceId]);
  if (establishedIds.length > 0)
    return standIn('strong', 'CIViC has it as oncogenic, or as a validated biomarker.', establishedIds);
  const own = clinvar.status === 'found' && clinvar.stars > 0 ? clinvar : null;
  const isPolymorphism =
    (own && isBenign(own.classification)) || (population.status === 'found' && population.filtering > COMMON);
  if (isPolymorphism || !(role.suppressor || (role.oncogene && !effect.loss))) return null;
  const ids = studies.map(({ id }) => id);
  const found = [
    own &&
      isPathogenic(own.classification) &&
      standIn(certaintyOf(own), `In the germline, this variant of a cancer gene is ${describeEntry(own)}.`, [
        own.evidenceId,
      ]),
    studies.some(({ isClinical }) => isClinical) &&
      standIn('strong', 'CIViC has clinical studies of tumours with this very change.', ids),
    studies.length > 0 &&
      standIn('moderate', 'CIViC has case reports or preclinical work on this very change.', ids),
  ].filter((each) => !!each);
  return found.find(({ strength }) => strength === 'strong') ?? found[0] ?? null;
}

const OS2: Rule = (evidence, germline) => {
  const { experimentIds, role, effect } = evidence;
  if (experimentIds.length > 0)
    return met(
      'strong',
      `CIViC has ${plural(experimentIds.length, 'report')} of experiments that show its oncogenic effect.`,
      experimentIds,
    );
  if (role.suppressor && effect.loss && effect.loss.outcome !== 'none')
    return notMet('OVS1 weighs what a null variant does.', ['consequence']);
  const assay = role.suppressor ? asStrength(germline('PS3'), 'strong') : notAssessed(NO_STUDY);
  if (assay.state === 'met' || (role.suppressor && germline('BS3').state === 'met')) return assay;
  return curatedEffect(evidence) ?? notAssessed(NO_STUDY);
};

/** An assay of lost function cannot show that a change does not activate an oncogene. */
const SBS2: Rule = ({ role, clinvar }, germline) => {
  const assay = role.suppressor ? asStrength(germline('BS3'), 'strong') : notAssessed(NO_STUDY);
  if (assay.state === 'met' || germline('PS3').state === 'met') return assay;
  return clinvar.status === 'found' && clinvar.stars >= 2 && isBenign(clinvar.classification)
    ? standIn(certaintyOf(clinvar), `In the germline, this variant is ${describeEntry(clinvar)}.`, [
        clinvar.evidenceId,
      ])
    : notAssessed(NO_STUDY);
};

function hotspotRule(
  strength: Strength,
  applies: (residueTumours: number, changeTumours: number) => boolean,
): Rule {
  return ({ hotspot, hotspotTumours, releases, effect }) => {
    if (releases.hotspots === null) return notAssessed('The hotspots layer is not installed.');
    if (!hotspot || effect.kind !== 'missense')
      return notMet('It is not a missense change at a known hotspot.');
    const reason = `The residue is changed in ${plural(hotspot.tumours, 'tumour')}; ${hotspotTumours} had this change.`;
    return applies(hotspot.tumours, hotspotTumours)
      ? met(strength, reason, ['hotspots'])
      : notMet(reason, ['hotspots']);
  };
}

const OM1: Rule = ({ effect: { kind, codons }, role, variant, domain, releases }, germline) => {
  if (!codons || (kind !== 'missense' && kind !== 'in_frame'))
    return notMet('It is neither a missense nor an in-frame change.');
  if (!role.oncogene && !role.suppressor) return noRole(role, variant.gene, 'a cancer gene');
  const cluster = germline('PM1');
  if (cluster.state === 'met') return asStrength(cluster, 'moderate');
  if (domain && role.oncogene && /kinase(, catalytic)? domain|^protein kinase$/i.test(domain.name))
    return met('moderate', `It lies in the catalytic domain of an oncogenic kinase, "${domain.name}".`, [
      'consequence',
      'gene_role',
    ]);
  if (domain && domain.hotspots >= CRITICAL_DOMAIN_HOTSPOTS)
    return met(
      'moderate',
      `It lies in the domain "${domain.name}", which holds ${plural(domain.hotspots, 'hotspot')}.`,
      ['consequence'],
    );
  return releases.domains == null
    ? notAssessed('The domains layer is not installed.')
    : notMet('It lies in no domain that is known to be critical.');
};

const OM2: Rule = ({ effect, role, variant }) => {
  if (effect.kind === 'stop_lost')
    return role.suppressor
      ? met('moderate', 'It lengthens a tumour suppressor.', ['consequence', 'gene_role'])
      : noRole(role, variant.gene, 'a tumour suppressor');
  if (effect.kind !== 'in_frame')
    return notMet('It is neither an in-frame insertion or deletion nor a stop loss.', ['consequence']);
  if (effect.inRepeat) return notMet('It changes only the length of a repeat.', ['consequence']);
  if (!role.oncogene && !role.suppressor) return noRole(role, variant.gene, 'a cancer gene');
  return met('moderate', "It changes the length of a cancer gene's protein, in frame.", [
    'consequence',
    'gene_role',
  ]);
};

const OM4: Rule = ({ effect: { newResidue }, residue, hotspot, role, molecular }) => {
  if (!newResidue || !residue) return notMet('It is not a missense change.', ['consequence']);
  const recurrent = Object.entries(hotspot?.changes ?? {}).filter(
    ([, tumours]) => tumours >= HOTSPOT.changeTumours,
  );
  const others = [
    ...recurrent.map(([other]) => ({ newResidue: other, evidenceId: 'hotspots' })),
    ...(role.suppressor ? (molecular.neighbourhood?.sameResidue ?? []) : []),
  ].filter((other) => other.newResidue !== newResidue);
  const milder = others.find(
    (other) => granthamDistance(residue, other.newResidue) <= granthamDistance(residue, newResidue),
  );
  if (milder)
    return met(
      'moderate',
      `The change of this residue to ${milder.newResidue} is a known driver, and is no more radical by Grantham's distance.`,
      [milder.evidenceId],
    );
  return notMet(
    others.length > 0
      ? "The residue's known drivers are more radical changes."
      : 'No other change of this residue is known as a driver.',
  );
};

function frequencyRule(strength: Strength, holds: (frequency: number) => boolean, limit: string): Rule {
  return ({ population }) => {
    if (population.status !== 'found' && population.status !== 'absent')
      return notAssessed(whyNoFrequency(population));
    const isFound = population.status === 'found';
    if (isFound && (population.alleleNumber ?? Infinity) < MIN_ALLELE_NUMBER)
      return notAssessed(`gnomAD's frequency rests on only ${population.alleleNumber} alleles.`, ['gnomad']);
    const frequency = isFound ? population.filtering : 0;
    const reason = isFound
      ? `Its filtering frequency in gnomAD is ${percent(frequency)}; the criterion asks for ${limit}.`
      : 'Absent from gnomAD.';
    return holds(frequency) ? met(strength, reason, ['gnomad']) : notMet(reason, ['gnomad']);
  };
}

const RULES: Record<OncogenicityCode, Rule> = {
  OVS1,
  OS1,
  OS2,
  OS3: hotspotRule(
    'strong',
    (residue, change) => residue >= HOTSPOT.residueTumours && change >= HOTSPOT.changeTumours,
  ),
  OM1,
  OM2,
  OM3: hotspotRule(
    'moderate',
    (residue, change) => residue < HOTSPOT.residueTumours && change >= HOTSPOT.changeTumours,
  ),
  OM4,
  OP1: (_, germline) => asStrength(germline('PP3'), 'supporting'),
  OP2: () => notAssessed('A reviewer judges whether the tumour type has a single genetic cause.'),
  OP3: hotspotRule('supporting', (_, change) => change > 0 && change < HOTSPOT.changeTumours),
  OP4: frequencyRule(
    'supporting',
    (frequency) => frequency < EXTREMELY_RARE,
    `less than ${percent(EXTREMELY_RARE)}`,
  ),
  SBVS1: frequencyRule('very_strong', (frequency) => frequency > 0.05, 'more than 5%'),
  SBS1: frequencyRule('strong', (frequency) => frequency > COMMON, 'more than 1%'),
  SBS2,
  SBP1: (_, germline) => asStrength(germline('BP4'), 'supporting'),
  SBP2: ({ effect }, germline) =>
    effect.kind === 'synonymous'
      ? asStrength(germline('BP7'), 'supporting')
      : notMet('It is not synonymous.', ['consequence']),
};

/** The criteria of the ClinGen/CGC/VICC procedure (Horak et al. 2022), before its exclusions. */
export function oncogenicityCriteria(evidence: OncogenicityEvidence): Criterion[] {
  const acmg = acmgCriteria(evidence.molecular);
  const germline = (code: AcmgCode) => acmg.find((criterion) => criterion.code === code)!;
  return ONCOGENICITY_CODES.map((code) => ({ code, ...RULES[code](evidence, germline), source: 'rule' }));
}

/** Of the structural changes, the procedure covers only the deletion of a tumour suppressor. */
export function deletionCriteria({ role, variant: { gene } }: AlterationEvidence): Criterion[] {
  const nullVariant = role.suppressor
    ? met('very_strong', `Both copies of ${gene}, a tumour suppressor, are deleted.`, ['gene_role'])
    : noRole(role, gene, 'a tumour suppressor');
  const other = notAssessed('The rules assess this only for a small variant.');
  return ONCOGENICITY_CODES.map((code) => ({
    code,
    ...(code === 'OVS1' ? nullVariant : other),
    source: 'rule',
  }));
}

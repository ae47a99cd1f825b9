import { describeEntry } from '../acmg/clinvar-rules.js';
import { whyNoFrequency } from '../acmg/frequency-rules.js';
import { acmgCriteria } from '../acmg/judge.js';
import { isOncogenicInClinvar } from '../amp/judge.js';
import type { AlterationEvidence, AmpEvidence, ClinicalEvidence, GeneRole } from '../amp/types.js';
import { met, notAssessed, notMet } from '../assessment.js';
import { type AcmgCode, ONCOGENICITY_CODES, type OncogenicityCode, type Strength } from '../codes.js';
import { isPathogenic } from '../evidence/known-variants.js';
import { MIN_ALLELE_NUMBER } from '../evidence/population.js';
import type { EvidenceBase } from '../evidence/types.js';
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

const OS1: Rule = ({ clinvar, establishedIds, role, effect, molecular, releases }) => {
  if (clinvar.status === 'found' && isOncogenicInClinvar(clinvar))
    return met('strong', 'ClinVar has the change as oncogenic.', [clinvar.evidenceId]);
  if (establishedIds.length > 0)
    return met(
      'strong',
      'CIViC has the change as oncogenic, or as a validated biomarker of a tumour.',
      establishedIds,
    );
  const own =
    clinvar.status === 'found' && clinvar.stars > 0 && isPathogenic(clinvar.classification) ? clinvar : null;
  const record =
    own ?? molecular.neighbourhood?.sameResidue.find(({ newResidue }) => newResidue === effect.newResidue);
  if (record && (role.suppressor || (role.oncogene && !effect.loss))) {
    // A germline change of an oncogene may activate it too weakly to drive a tumour.
    const reason = `The same change is ${describeEntry(record)} in the germline, in a known cancer gene.`;
    return met(role.suppressor ? 'strong' : 'moderate', reason, [record.evidenceId, 'gene_role']);
  }
  return releases.civic === null && releases.clinvar === null
    ? notAssessed('Neither CIViC nor ClinVar is installed.')
    : notMet('The installed sources do not have the change as an established oncogenic one.');
};

const OS2: Rule = ({ experimentIds, role }, germline) => {
  if (experimentIds.length > 0)
    return met(
      'strong',
      `CIViC has ${plural(experimentIds.length, 'report')} of experiments that show its oncogenic effect.`,
      experimentIds,
    );
  return role.suppressor
    ? asStrength(germline('PS3'), 'strong')
    : notAssessed('No installed source has a functional study of it.');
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

const OM1: Rule = ({ effect: { kind, codons }, role, variant, domain, gene, releases }) => {
  if (!codons || (kind !== 'missense' && kind !== 'in_frame'))
    return notMet('It is neither a missense nor an in-frame change.');
  if (!role.oncogene && !role.suppressor) return noRole(role, variant.gene, 'a cancer gene');
  if (
    gene.criticalRegions?.some(({ ranges }) =>
      ranges.some(([from, to]) => from <= codons[1] && to >= codons[0]),
    )
  )
    return met('moderate', 'It changes residues that an expert panel holds critical.', ['gene_rules']);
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
  SBS1: frequencyRule('strong', (frequency) => frequency > 0.01, 'more than 1%'),
  // An assay of lost function cannot show that a change does not activate an oncogene.
  SBS2: ({ role }, germline) =>
    role.suppressor
      ? asStrength(germline('BS3'), 'strong')
      : notAssessed('No installed source has a functional study of it.'),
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

import { sum } from '../../common/statistics.js';
import {
  HOMOZYGOUS_POINTS,
  leastPointsOf,
  OBSERVATION_SCALE,
  PHASE_POINTS,
  type Scale,
  SEGREGATION_SCALE,
  strengthOn,
} from '../classification/acmg/case-points.js';
import { type AcmgCode, VUS } from '../classification/codes.js';
import type { AcmgResult, ReviewerChange } from '../classification/result.js';
import { plural } from '../classification/wording.js';
import type { Observation, ObservationKind } from './observations.js';

export interface Cited extends Observation {
  /** The same for one paper's observations. */
  paper: string;
  /** For a reader, such as `PMID 123`. */
  citation: string;
}

/** Unrelated patients with a variant that is absent from controls (Kelly et al. 2018, as ClinGen's panels use it). */
const PROBAND_SCALE: Scale = [
  [15, 'strong'],
  [6, 'moderate'],
  [2, 'supporting'],
];
/** ClinGen's points for a de novo proband whose phenotype is consistent with the gene, but not highly specific. */
const DE_NOVO_POINTS = { de_novo_confirmed: 1, de_novo_assumed: 0.5 };
const MOST_HOMOZYGOUS_POINTS = 1;
const MOST_UNCERTAIN_POINTS = 0.5;
const CLASS_OF = {
  pathogenic: 'Pathogenic',
  likely_pathogenic: 'Likely Pathogenic',
  uncertain: VUS,
} as const;

/** The weightiest observation of each family. A paper's unlabelled ones may be the same people as its labelled ones. */
function onceAFamily(observations: Cited[], weigh: (one: Cited) => number): Cited[] {
  const best = new Map<string, Cited>();
  for (const one of observations) {
    const key = `${one.paper} ${one.family?.toLowerCase().replace(/family|pedigree|kindred|\W/g, '') ?? ''}`;
    if (weigh(one) > (best.has(key) ? weigh(best.get(key)!) : 0)) best.set(key, one);
  }
  return [...new Set(observations.map(({ paper }) => paper))].flatMap((paper) => {
    const ofPaper = [...best.values()].filter((one) => one.paper === paper);
    const [labelled, unlabelled] = [true, false].map((has) =>
      ofPaper.filter(({ family }) => (family !== null) === has),
    );
    return sum(labelled.map(weigh)) >= sum(unlabelled.map(weigh)) ? labelled : unlabelled;
  });
}

function phasePoints({ kind, other_allele, count }: Cited): number {
  if (kind === 'homozygous') return HOMOZYGOUS_POINTS * count;
  return (
    count *
    ((other_allele && PHASE_POINTS[kind === 'in_trans' ? 'trans' : 'unknown'][CLASS_OF[other_allele]]) ?? 0)
  );
}

function citing(observations: Cited[]): string {
  return [...new Set(observations.map(({ citation, page }) => `${citation}, page ${page}`))].join('; ');
}

class Tally {
  private readonly isRecessive: boolean;

  constructor(
    private readonly result: AcmgResult,
    private readonly observations: readonly Cited[],
  ) {
    this.isRecessive = result.condition?.inheritance === 'autosomal recessive';
  }

  changes(): ReviewerChange[] {
    // Finding a common allele in patients says nothing.
    const ofPatients =
      this.isMet('BA1') || this.isMet('BS1')
        ? []
        : [this.probands(), this.deNovo(), this.inTrans(), this.segregation()];
    return [...ofPatients, this.nonSegregation(), this.assays()].flat();
  }

  private isMet(code: AcmgCode): boolean {
    return this.result.criteria_applied.includes(code);
  }

  private of(...kinds: ObservationKind[]): Cited[] {
    return this.observations.filter(({ kind, reported_before }) => kinds.includes(kind) && !reported_before);
  }

  /** What the laboratory's own family gave, to which the papers add. */
  private ownPoints(scale: Scale, code: AcmgCode): number {
    const own = this.result.criteria.find(
      (one) => one.code === code && one.state === 'met' && one.source === 'rule',
    );
    return own ? leastPointsOf(scale, own.strength!) : 0;
  }

  private scored(
    code: AcmgCode,
    scale: Scale,
    counted: Cited[],
    points: number,
    what: string,
  ): ReviewerChange[] {
    const own = this.ownPoints(scale, code);
    const strength = strengthOn(scale, points + own);
    const withOwn = own > 0 ? `, and this case adds ${own}` : '';
    const reason = `Published: ${what} (${citing(counted)}). That is ${plural(points, 'point')}${withOwn}.`;
    return strength && points > 0 ? [{ code, state: 'met', strength, reason }] : [];
  }

  private probands(): ReviewerChange[] {
    if (this.isRecessive || !this.isMet('PM2')) return [];
    const counted = onceAFamily(this.of('proband'), ({ count }) => count);
    const people = sum(counted.map(({ count }) => count));
    return this.scored('PS4', PROBAND_SCALE, counted, people, plural(people, 'unrelated patient'));
  }

  /** PS2 and PM6 share one scale, so only one of them is given. */
  private deNovo(): ReviewerChange[] {
    const weigh = ({ kind, count }: Cited): number =>
      DE_NOVO_POINTS[kind as keyof typeof DE_NOVO_POINTS] * count;
    const counted = onceAFamily(this.of('de_novo_confirmed', 'de_novo_assumed'), weigh);
    const isConfirmed = counted.some(({ kind }) => kind === 'de_novo_confirmed');
    const code = this.isMet('PS2') || (isConfirmed && !this.isMet('PM6')) ? 'PS2' : 'PM6';
    const what = `de novo in ${plural(sum(counted.map(({ count }) => count)), 'patient')}`;
    return this.scored(code, OBSERVATION_SCALE, counted, sum(counted.map(weigh)), what);
  }

  private inTrans(): ReviewerChange[] {
    if (!this.isRecessive) return [];
    const counted = onceAFamily(this.of('in_trans', 'phase_unknown', 'homozygous'), phasePoints);
    const pointsOf = (test: (one: Cited) => boolean): number => sum(counted.filter(test).map(phasePoints));
    const points =
      Math.min(
        MOST_HOMOZYGOUS_POINTS,
        pointsOf(({ kind }) => kind === 'homozygous'),
      ) +
      Math.min(
        MOST_UNCERTAIN_POINTS,
        pointsOf((one) => one.kind !== 'homozygous' && one.other_allele === 'uncertain'),
      ) +
      pointsOf((one) => one.kind !== 'homozygous' && one.other_allele !== 'uncertain');
    const what = `on both copies, or with a second variant, in ${plural(sum(counted.map(({ count }) => count)), 'patient')}`;
    return this.scored('PM3', OBSERVATION_SCALE, counted, points, what);
  }

  private segregation(): ReviewerChange[] {
    if (this.of('non_segregation').length > 0) return [];
    const counted = onceAFamily(this.of('segregation'), ({ count }) => count);
    const relatives = sum(counted.map(({ count }) => count));
    const what = `it segregates in ${plural(relatives, 'affected relative')}`;
    return this.scored('PP1', SEGREGATION_SCALE, counted, relatives * (this.isRecessive ? 2 : 1), what);
  }

  private nonSegregation(): ReviewerChange[] {
    const counted = onceAFamily(this.of('non_segregation'), ({ count }) => count);
    const reason = `Published: affected relatives lack it (${citing(counted)}).`;
    // In one family it may be a phenocopy.
    return counted.length > 0
      ? [{ code: 'BS4', state: 'met', strength: counted.length > 1 ? 'strong' : 'supporting', reason }]
      : [];
  }

  /** Without its controls an assay is only supporting (Brnich et al. 2019), and assays that disagree give nothing. */
  private assays(): ReviewerChange[] {
    const [damaging, normal] = [this.of('assay_damaging'), this.of('assay_normal')];
    if (damaging.length > 0 === normal.length > 0 || this.isMet('PS3') || this.isMet('BS3')) return [];
    const [code, effect] =
      damaging.length > 0 ? (['PS3', 'a damaging'] as const) : (['BS3', 'no damaging'] as const);
    return [
      {
        code,
        state: 'met',
        strength: 'supporting',
        reason: `Published: an assay shows ${effect} effect (${citing([...damaging, ...normal])}).`,
      },
    ];
  }
}

/** The criteria that published observations give, as changes for a review. */
export function criteriaFrom(result: AcmgResult, observations: readonly Cited[]): ReviewerChange[] {
  return new Tally(result, observations).changes();
}

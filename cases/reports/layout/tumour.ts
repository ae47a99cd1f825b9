import type { Therapy } from '../../../genomics/classification/amp/therapies.js';
import type { EnteredTumourType } from '../../../genomics/classification/result.js';
import { percent, plural, shortList } from '../../../genomics/classification/wording.js';
import type { SomaticDetails } from '../../tumour/report-parts.js';
import type { Finding, ReportContent, SmallFinding } from '../report.js';
import { capitalised, words } from '../wording.js';
import { type Block, type LayoutSection, notice, paragraph, section, table } from './blocks.js';

export type TieredFinding = SmallFinding & { somatic: SomaticDetails };

const CITATIONS_PRINTED = 2;
const LEVELS =
  'Level A: an approved therapy or a guideline in this tumour type. B: well-powered studies that agree. C: approved in another tumour type, or smaller studies in this one. D: case reports, preclinical work, or studies in other tumour types.';

export function isTiered(finding: Finding): finding is TieredFinding {
  return finding.classification_type === 'amp';
}

/** As it was entered, beside what it was taken for. */
export function tumourTypeName({ entered, name, oncotree_code, doid }: EnteredTumourType): string {
  if (name === null) return `${entered} (not understood)`;
  const match = [
    name.toLowerCase() !== entered.toLowerCase() && `matched to ${name}`,
    oncotree_code && `OncoTree ${oncotree_code}`,
    doid,
  ].filter(Boolean);
  return match.length > 0 ? `${entered} (${match.join(', ')})` : entered;
}

function amountOf({ call, consequence }: Finding): string {
  const isCopyNumber = consequence.some((term) => term.startsWith('transcript_'));
  if (isCopyNumber && call?.cn != null) return `${call.cn} copies`;
  return call?.allele_fraction ? `${percent(call.allele_fraction)} of reads` : 'Unknown';
}

function originOf({ origin }: Finding): string {
  return capitalised(origin ?? 'not determined');
}

export function tiersTable(findings: readonly TieredFinding[]): Block[] {
  return table(findings, {
    Tier: [
      15,
      ({ classification, somatic: { level } }) =>
        level ? `${classification}, level ${level}` : classification,
    ],
    Variant: [35, ({ name }) => name],
    'In the tumour': [15, amountOf],
    Origin: [15, originOf],
    Oncogenicity: [20, ({ somatic }) => somatic.oncogenicity?.classification ?? 'Not applicable'],
  });
}

function therapyTable(therapies: Therapy[]): Block[] {
  return table(therapies, {
    Therapy: [20, ({ name }) => name],
    Effect: [11, ({ effect }) => capitalised(effect)],
    Level: [6, ({ level }) => level],
    Because: [35, ({ variants, note }) => note ?? variants.join(', ')],
    Citations: [28, ({ citations }) => shortList(citations, CITATIONS_PRINTED)],
  });
}

export function therapySection({ therapies }: ReportContent): LayoutSection[] {
  if (therapies === null) return [];
  const weak = (effect: Therapy['effect']) =>
    therapies.filter((each) => each.level === 'D' && each.effect === effect).map(({ name }) => name);
  const atLevelD = (['resistant', 'conflicting', 'sensitive'] as const).flatMap((effect) =>
    weak(effect).length > 0 ? `${capitalised(effect)}: ${weak(effect).join(', ')}.` : [],
  );
  const printed = therapies.filter(({ level }) => level !== 'D');
  return section(
    'Therapies',
    printed.length > 0
      ? therapyTable(printed)
      : paragraph('The sources link no signed finding to a therapy at levels A to C.'),
    paragraph(atLevelD.length > 0 && `With level D evidence only. ${atLevelD.join(' ')}`, true),
    paragraph(
      `${LEVELS} This table is no treatment advice, and a therapy that is missing from it may still be approved.`,
      true,
    ),
  );
}

export function burdenSection({ mutational_burden: burden }: ReportContent): LayoutSection[] {
  if (burden === null) return [];
  const value =
    burden.status === 'assessed' ? `${burden.mutations_per_mb} mutations per megabase` : 'Not assessed';
  return section('Tumour mutational burden', paragraph(`${value}. ${burden.method}`));
}

export function tieredFacts(finding: TieredFinding): Record<string, string | null> {
  const { oncogenicity, tumour_type } = finding.somatic;
  return {
    'Tiered for': tumour_type ? tumourTypeName(tumour_type) : 'No tumour type was given',
    'In the tumour': amountOf(finding),
    Origin: originOf(finding),
    Oncogenicity:
      oncogenicity && `${oncogenicity.classification}, with ${plural(oncogenicity.points, 'point')}`,
  };
}

/** What a tiered finding prints in place of a germline one's criteria. Its therapies are in their own table. */
export function tieredBlocks({ somatic, criteria, criteria_removed }: TieredFinding): Block[] {
  const { oncogenicity, implications, notes } = somatic;
  const ofTier = criteria.filter(
    ({ code, source }) =>
      source !== 'rule' ||
      !/^(LEVEL_|TUMOUR_TYPE|ONCOGENIC)/.test(code) ||
      (code === 'ONCOGENIC' && !oncogenicity),
  );
  return [
    notice('uncertain', 'To bear in mind', notes),
    table(implications, {
      'Diagnosis and prognosis': [
        46,
        ({ kind, significance, disease }) =>
          `${kind === 'unspecified' ? '' : `${capitalised(kind)}: `}${significance.toLowerCase()}, in ${disease}`,
      ],
      Level: [8, ({ level }) => level],
      Citations: [46, ({ citations }) => shortList(citations, CITATIONS_PRINTED)],
    }),
    table([...(oncogenicity?.criteria ?? []), ...ofTier, ...criteria_removed], {
      Criterion: [
        13,
        ({ code }) =>
          code.includes('_') || code.length > 5
            ? capitalised(words(code).toLowerCase()).replace(/ \w$/, (letter) => letter.toUpperCase())
            : code,
      ],
      Strength: [
        13,
        (one) => (criteria_removed.includes(one) ? 'Set aside' : capitalised(words(one.strength ?? 'met'))),
      ],
      Evidence: [74, ({ reason, source }) => (source === 'rule' ? reason : `${reason} (by the ${source})`)],
    }),
  ].flat();
}

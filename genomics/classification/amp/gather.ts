import type { Warning } from '../../../common/warning.js';
import type { Bundle } from '../../reference/bundle.js';
import { civicLayer } from '../../reference/layers/civic/index.js';
import { domainsLayer } from '../../reference/layers/domains/index.js';
import { hotspotsLayer } from '../../reference/layers/hotspots/index.js';
import { mechanismOf } from '../acmg/mechanism.js';
import { isPathogenic } from '../evidence/known-variants.js';
import type { AcmgEvidence, EvidenceBase } from '../evidence/types.js';
import { oncogenicityCriteria, type OncogenicityEvidence } from '../oncogenicity/criteria.js';
import { isOncogenic, oncogenicityVerdict } from '../oncogenicity/verdict.js';
import { civicStatements, gatherClinical, type Subject, type TumourContext } from './clinical.js';
import { evidenceIdOf, isAssertion, isClinical, type MatchedStatement } from './findings.js';
import { geneRole } from './gene-role.js';
import { isOncogenicInClinvar, isRecurrent } from './judge.js';
import {
  activatesPromoter,
  newAcceptorDeletion,
  type SpliceBorder,
  spliceBorder,
} from './regulatory-changes.js';
import type { AmpEvidence, GeneRole } from './types.js';
import { PatternMatcher, type Role, type SomaticVariant } from './variant-match.js';

export type PlacedVariant = Pick<SomaticVariant, 'allele' | 'consequence' | 'protein' | 'rsids'>;

const NO_ROLE: Role = { activates: false, inactivates: false };
/** A truncation this near the end, without decay, may leave the protein working. */
const HARMLESS_SHARE = 0.1;

function isDisabling({ effect: { loss, proteinLength } }: EvidenceBase): boolean {
  if (!loss || loss.outcome === 'none') return false;
  return loss.outcome !== 'shorter_protein' || loss.lost[1] - loss.lost[0] > HARMLESS_SHARE * proteinLength;
}

/** A variant of unknown effect is not the "BRCA1 mutation" of a drug's label, nor a null one the "RET mutation". */
function roleOf(base: EvidenceBase, gene: GeneRole, isDriver: boolean): Role {
  const { effect, clinvar } = base;
  if (gene.oncogene && !gene.suppressor)
    return { activates: isDriver && effect.loss?.outcome !== 'no_product', inactivates: false };
  const isPathogenicInGermline =
    clinvar.status === 'found' && clinvar.stars > 0 && isPathogenic(clinvar.classification);
  const { lossOfFunction } = mechanismOf(base.gene);
  const isLostInDisease = lossOfFunction === 'established' || lossOfFunction === 'probable';
  return {
    activates: isDriver && !effect.loss,
    inactivates:
      (isDisabling(base) && (gene.suppressor || lossOfFunction !== 'no')) ||
      (isLostInDisease && isPathogenicInGermline) ||
      (isDriver && (effect.loss !== null || (gene.suppressor && !gene.oncogene))),
  };
}

function supportsOncogenicity({
  match,
  statement: { type, supports, significance },
}: MatchedStatement): boolean {
  return match === 'exact' && type === 'Oncogenic' && supports && /oncogenic/i.test(significance);
}

/** An experiment that shows the change to act as the gene's drivers do. */
function showsEffect(matched: MatchedStatement, { oncogene, suppressor }: GeneRole): boolean {
  const { type, supports, significance } = matched.statement;
  if (type !== 'Functional') return supportsOncogenicity(matched) && !isAssertion(matched);
  const isExpected = /^(Gain of|Neomorphic)/.test(significance) ? oncogene || !suppressor : suppressor;
  return (
    matched.match === 'exact' &&
    supports &&
    isExpected &&
    /^(Gain|Loss|Neomorphic|Dominant)/.test(significance)
  );
}

/** A curated assertion of oncogenicity, or a validated use of this change or its narrow class as a biomarker. */
function isEstablishing(matched: MatchedStatement): boolean {
  const { supports, level } = matched.statement;
  return (
    (supportsOncogenicity(matched) && isAssertion(matched)) ||
    (supports && level === 'A' && isClinical(matched))
  );
}

/** A study of this very change, or of its promoter. A change that only makes a drug fail need not drive the tumour. */
function showsActivity(
  matched: MatchedStatement,
  { hotspot }: Pick<AmpEvidence, 'hotspot'>,
  isPromoter: boolean,
): boolean {
  const { supports, significance, level } = matched.statement;
  const isResponse = significance.startsWith('Sensitivity') || matched.statement.type !== 'Predictive';
  return (
    (matched.match === 'exact' || isPromoter) &&
    isClinical(matched) &&
    supports &&
    level !== 'E' &&
    (isResponse || hotspot !== null)
  );
}

/** Gathers what is known of a small variant in tumours. */
export class SomaticSources {
  private readonly patterns: PatternMatcher;

  constructor(private readonly bundle: Bundle) {
    this.patterns = new PatternMatcher(bundle);
  }

  gather(
    given: EvidenceBase,
    molecular: AcmgEvidence,
    placed: PlacedVariant | null,
    context: TumourContext,
  ): AmpEvidence {
    const { bundle } = this;
    const { gene } = given.variant;
    const role = geneRole(bundle, gene);
    const border = placed && spliceBorder(placed.consequence);
    const rescued =
      placed && given.effect.kind === 'splice_site' && role.oncogene && !role.suppressor
        ? newAcceptorDeletion(bundle.genome, placed.consequence)
        : null;
    const base = rescued ? { ...given, effect: { ...given.effect, ...rescued } } : given;
    const variant: SomaticVariant | null = placed && {
      ...placed,
      effect: base.effect,
      skippedExon: border && border.skipping !== 'possible' ? border.exon : null,
      activatesPromoter: activatesPromoter(bundle.genome, placed.consequence),
    };
    const subject = (as: Role): Subject => ({
      genes: variant ? [gene] : [],
      isAmplified: false,
      fits: (pattern) => this.patterns.matches(pattern, variant!, as),
      clinvar: base.clinvar,
    });

    // The narrow matches come first, since they may be what shows the variant to be a driver.
    const narrow = civicStatements(bundle, subject(NO_ROLE));
    const hotspot = this.hotspotOf(gene, variant);
    const oncogenic = narrow.filter(supportsOncogenicity);
    const experiments = narrow.filter((each) => showsEffect(each, role));
    const established = narrow.filter(isEstablishing);
    const studies = narrow.filter((each) => showsActivity(each, hotspot, variant!.activatesPromoter));
    const known: OncogenicityEvidence = {
      ...base,
      molecular,
      role,
      ...hotspot,
      domain: variant && this.domainOf(gene, variant),
      oncogenicIds: oncogenic.map(evidenceIdOf),
      experimentIds: experiments.map(evidenceIdOf),
      establishedIds: established.map(evidenceIdOf),
      studies: studies.map((each) => ({ id: evidenceIdOf(each), isClinical: each.statement.level === 'B' })),
    };
    const isDriver =
      isRecurrent(known) ||
      isOncogenicInClinvar(base.clinvar) ||
      oncogenic.length + established.length > 0 ||
      isOncogenic(oncogenicityVerdict(oncogenicityCriteria(known)).classification);
    const cited = [...oncogenic, ...experiments, ...established, ...studies];
    const clinical = gatherClinical(bundle, subject(roleOf(base, role, isDriver)), context, cited);
    const splicing = rescued ? [NEW_ACCEPTOR] : this.skippingWarnings(gene, border);
    return {
      type: 'amp',
      ...known,
      ...clinical,
      warnings: [...base.warnings, ...clinical.warnings, ...splicing],
    };
  }

  private hotspotOf(
    gene: string,
    variant: SomaticVariant | null,
  ): Pick<AmpEvidence, 'residue' | 'hotspot' | 'hotspotTumours'> {
    const change = variant?.effect.newResidue ?? (variant?.consequence.altResidues === '*' ? '*' : null);
    if (!variant || !change) return { residue: null, hotspot: null, hotspotTumours: 0 };
    const codon = variant.effect.codons![0];
    const residue = variant.protein[codon - 1] ?? null;
    const hotspot = this.bundle.layer(hotspotsLayer)?.at(gene, residue, codon) ?? null;
    return { residue, hotspot, hotspotTumours: hotspot?.changes[change] ?? 0 };
  }

  private domainOf(
    gene: string,
    { consequence, effect: { codons }, protein }: SomaticVariant,
  ): AmpEvidence['domain'] {
    const domains = this.bundle.layer(domainsLayer)?.of(consequence.transcript) ?? [];
    const hotspots = this.bundle.layer(hotspotsLayer);
    const [best = null] = domains
      .filter(({ first, last }) => codons && first <= codons[1] && codons[0] <= last)
      .map(({ name, first, last }) => ({
        name,
        hotspots: [...protein.slice(first - 1, last)].filter((residue, at) =>
          hotspots?.at(gene, residue, first + at),
        ).length,
      }))
      .sort((a, b) => b.hotspots - a.hotspots);
    return best;
  }

  /** Only RNA can tell whether a change outside the canonical bases makes the transcript skip an exon that matters. */
  private skippingWarnings(gene: string, border: SpliceBorder | null): Warning[] {
    if (!border || border.skipping === 'certain') return [];
    const profile = this.bundle
      .layer(civicLayer)
      ?.gene(gene)
      ?.profiles.find(({ patterns }) =>
        patterns.some(
          (each) => each.kind === 'exons' && each.effect === 'skipping' && each.exons.includes(border.exon),
        ),
      );
    if (!profile) return [];
    const taken = border.skipping === 'likely' ? 'is taken as' : 'is not taken as, but may be,';
    const message = `The change lies near a splice site of exon ${border.exon}, and ${taken} "${profile.name}". Test RNA to settle it.`;
    return [{ code: 'test_rna', message }];
  }
}

const NEW_ACCEPTOR: Warning = {
  code: 'test_rna',
  message:
    'The deletion takes a splice acceptor and forms a new one in frame, so it is taken as an in-frame deletion. Test RNA to settle it.',
};

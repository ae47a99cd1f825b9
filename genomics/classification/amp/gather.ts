import type { Warning } from '../../../common/warning.js';
import type { Bundle } from '../../reference/bundle.js';
import { civicLayer } from '../../reference/layers/civic/index.js';
import type { CivicGene } from '../../reference/layers/civic/types.js';
import { hotspotsLayer } from '../../reference/layers/hotspots/index.js';
import { mechanismOf } from '../acmg/mechanism.js';
import { isPathogenic } from '../evidence/known-variants.js';
import type { AmpEvidence, EvidenceBase } from '../evidence/types.js';
import type { Finding } from '../result.js';
import { shortList } from '../wording.js';
import {
  type MatchedStatement,
  civicFinding,
  civicItem,
  clinvarFindings,
  evidenceIdOf,
  isClinical,
  studiedDiseases,
  withoutOverruled,
} from './findings.js';
import { isOncogenicInClinvar, isRecurrent } from './judge.js';
import { MATCH_ORDER } from './levels.js';
import { TumourMatcher } from './tumour-type.js';
import { MATCH_OF_PATTERN, PatternMatcher, type Role, type SomaticVariant } from './variant-match.js';

const NO_ROLE: Role = { activates: false, inactivates: false };
/** A truncation this near the end, without decay, may leave the protein working. */
const HARMLESS_SHARE = 0.1;

function isDisabling({ effect: { loss, proteinLength } }: EvidenceBase): boolean {
  if (!loss || loss.outcome === 'none') return false;
  return loss.outcome !== 'shorter_protein' || loss.lost[1] - loss.lost[0] > HARMLESS_SHARE * proteinLength;
}

/** A variant of unknown effect is not the "BRCA1 mutation" of a drug's label, nor a null one the "RET mutation". */
function roleOf(base: EvidenceBase, gene: CivicGene, isDriver: boolean): Role {
  const { effect, clinvar } = base;
  if (gene.onlyActivated) return { activates: isDriver && !effect.loss, inactivates: false };
  const isPathogenicInGermline =
    clinvar.status === 'found' && clinvar.stars > 0 && isPathogenic(clinvar.classification);
  const { lossOfFunction } = mechanismOf(base.gene);
  const isLostInDisease = lossOfFunction === 'established' || lossOfFunction === 'probable';
  return {
    activates: isDriver && !effect.loss,
    inactivates:
      (isDisabling(base) && lossOfFunction !== 'no') ||
      (isLostInDisease && isPathogenicInGermline) ||
      (isDriver && effect.loss !== null),
  };
}

function supportsOncogenicity({ statement: { type, supports, significance } }: MatchedStatement): boolean {
  return type === 'Oncogenic' && supports && /oncogenic/i.test(significance);
}

function fusionWarnings(findings: Finding[]): Warning[] {
  const profiles = new Set(findings.map(({ variant }) => variant).filter((name) => name.includes(' AND ')));
  const message = `Some findings hold only if the tumour also has the gene's fusion: ${shortList([...profiles])}.`;
  return profiles.size > 0 ? [{ code: 'fusion_assumed', message }] : [];
}

/** Gathers what is known of a variant in tumours. */
export class SomaticSources {
  private readonly patterns: PatternMatcher;
  private readonly tumours: TumourMatcher;

  constructor(private readonly bundle: Bundle) {
    this.patterns = new PatternMatcher(bundle);
    this.tumours = new TumourMatcher(bundle);
  }

  gather(base: EvidenceBase, variant: SomaticVariant | null, tumourTexts: string[]): AmpEvidence {
    const { hotspot, hotspotTumours } = this.hotspotOf(base.variant.gene, variant);
    const isKnownDriver =
      isRecurrent({ hotspot, hotspotTumours, effect: base.effect }) || isOncogenicInClinvar(base.clinvar);
    const matched = variant ? this.statementsOn(base, variant, isKnownDriver) : [];
    const clinical = matched.filter(isClinical);
    const oncogenic = matched.filter((each) => each.match === 'exact' && supportsOncogenicity(each));
    const { tumourType, warnings } = this.tumours.match(tumourTexts, studiedDiseases(clinical, base.clinvar));
    const findings = withoutOverruled(clinical.map(civicFinding));
    const kept = new Set(findings.map(({ evidence_id }) => evidence_id));
    return {
      type: 'amp',
      ...base,
      warnings: [...base.warnings, ...warnings, ...fusionWarnings(findings)],
      hotspot,
      hotspotTumours,
      findings: [...findings, ...clinvarFindings(base.clinvar, tumourType.diseases)],
      statements: [...clinical.filter((each) => kept.has(evidenceIdOf(each))), ...oncogenic].map((each) =>
        civicItem(each, base.releases.civic),
      ),
      oncogenicIds: oncogenic.map(evidenceIdOf),
      tumourType,
    };
  }

  private hotspotOf(
    gene: string,
    variant: SomaticVariant | null,
  ): Pick<AmpEvidence, 'hotspot' | 'hotspotTumours'> {
    const change = variant?.effect.newResidue ?? (variant?.consequence.altResidues === '*' ? '*' : null);
    if (!variant || !change) return { hotspot: null, hotspotTumours: 0 };
    const codon = variant.effect.codons![0];
    const hotspot = this.bundle.layer(hotspotsLayer)?.at(gene, variant.protein[codon - 1], codon) ?? null;
    return { hotspot, hotspotTumours: hotspot?.changes[change] ?? 0 };
  }

  /** The narrow matches come first, since they may be what shows the variant to be a driver. */
  private statementsOn(
    base: EvidenceBase,
    variant: SomaticVariant,
    isKnownDriver: boolean,
  ): MatchedStatement[] {
    const gene = this.bundle.layer(civicLayer)?.gene(base.variant.gene);
    if (!gene) return [];
    const showsDriver = (each: MatchedStatement) =>
      supportsOncogenicity(each) ||
      (each.statement.supports && each.statement.level === 'A' && isClinical(each));
    const isDriver = isKnownDriver || this.matching(gene, variant, NO_ROLE).some(showsDriver);
    return this.matching(gene, variant, roleOf(base, gene, isDriver));
  }

  private matching({ profiles }: CivicGene, variant: SomaticVariant, role: Role): MatchedStatement[] {
    return profiles.flatMap(({ name: profile, patterns, statements }) => {
      const kinds = patterns
        .filter((pattern) => this.patterns.matches(pattern, variant, role))
        .map(({ kind }) => MATCH_OF_PATTERN[kind]);
      const match = MATCH_ORDER.find((kind) => kinds.includes(kind));
      return match ? statements.map((statement) => ({ statement, profile, match })) : [];
    });
  }
}

import { SUFFICIENT_EVIDENCE } from '../../reference/layers/dosage/types.js';
import type { Bp1Rule } from '../../reference/layers/gene-rules/types.js';
import { met, notAssessed, notMet } from '../assessment.js';
import { STRENGTHS } from '../codes.js';
import { domainAt, isCritical, isFreeOfBenign, overlapsAny } from '../evidence/domains.js';
import { NEIGHBOURHOOD_RESIDUES } from '../evidence/known-variants.js';
import type { AcmgEvidence } from '../evidence/types.js';
import type { Assessment } from '../result.js';
import { plural } from '../wording.js';
import { NO_CLINVAR } from './clinvar-rules.js';
import { mechanismOf } from './mechanism.js';
import { maySplice, PP3, splicePrediction } from './prediction-rules.js';
import { givenEffect } from './rule.js';

/** Without a panel's regions, a hot spot is a cluster of pathogenic residues, denser than in the gene at large. */
const HOT_SPOT = { reach: 5, residues: 4, enrichment: 2 };
/** ClinGen's limit for missense constraint, with enough pathogenic missense variants to call them a mechanism. */
const MISSENSE_GENE = { zScore: 3.09, variants: 5, share: 0.25 };
const TRUNCATING_GENE = { variants: 30, share: 0.95 };

const NOT_MISSENSE = 'It is not a missense variant.';
const IN_PANEL_DOMAIN = 'It lies in a domain that the expert panel holds functional.';

function notUsed(code: string): Assessment {
  return notMet(`The expert panel does not use ${code} in this gene.`, ['gene_rules']);
}

function inPanelRegion({ gene, effect }: AcmgEvidence): Assessment {
  if (gene.criticalRegions!.length === 0) return notUsed('PM1');
  const [first] = effect.codons!;
  const [strongest] = gene
    .criticalRegions!.filter(({ newCysteineOnly }) => !newCysteineOnly || effect.newResidue === 'C')
    .filter(({ ranges }) => overlapsAny(ranges, effect.codons))
    .sort((a, b) => STRENGTHS.indexOf(b.strength) - STRENGTHS.indexOf(a.strength));
  if (!strongest)
    return notMet(`Residue ${first} is outside the expert panel's critical regions.`, ['gene_rules']);
  const what = strongest.newCysteineOnly ? `A new cysteine at residue ${first}` : `Residue ${first}`;
  return met(strongest.strength, `${what} is in a region that the expert panel holds critical.`, [
    'gene_rules',
  ]);
}

function inClinvarHotSpot({ neighbourhood, gene, effect }: AcmgEvidence): Assessment {
  if (!neighbourhood || !gene.spectrum)
    return notAssessed(`No expert panel has named this gene's critical regions. ${NO_CLINVAR}`);
  // The residue's own pathogenic changes are for PS1 and PM5 to count.
  const pathogenic = neighbourhood.pathogenicDistances.filter(
    (distance) => distance > 0 && distance <= HOT_SPOT.reach,
  ).length;
  const benign = neighbourhood.benignDistances.filter((distance) => distance <= HOT_SPOT.reach).length;
  const expected = (2 * HOT_SPOT.reach * gene.spectrum.pathogenicMissense) / effect.proteinLength;
  const reason = `Within ${HOT_SPOT.reach} residues, the installed ClinVar data have pathogenic missense changes at ${pathogenic} and benign ones at ${benign}.`;
  const isHotSpot = benign === 0 && pathogenic >= Math.max(HOT_SPOT.residues, HOT_SPOT.enrichment * expected);
  if (isHotSpot) return met('moderate', reason, ['clinvar_gene']);
  const domain = domainAt(gene, effect);
  if (!domain) return notMet(reason, ['clinvar_gene']);
  const inDomain = `It lies in the domain "${domain.name}", where ClinVar has ${domain.pathogenic} other pathogenic missense changes and ${domain.benign} benign ones.`;
  return benign === 0 && isFreeOfBenign(domain)
    ? met('supporting', inDomain, ['domains', 'clinvar_gene'])
    : notMet(`${reason} ${inDomain}`, ['domains', 'clinvar_gene']);
}

export const PM1 = givenEffect((evidence) => {
  const { kind, codons } = evidence.effect;
  if (!codons || (kind !== 'missense' && kind !== 'in_frame'))
    return notMet('It is not a missense or in-frame change.', ['consequence']);
  return evidence.gene.criticalRegions ? inPanelRegion(evidence) : inClinvarHotSpot(evidence);
});

export const PM4 = givenEffect(({ effect }) => {
  const ids = ['consequence'];
  if (effect.kind === 'stop_lost')
    return met('moderate', 'The stop codon is lost, which lengthens the protein.', ids);
  if (effect.kind !== 'in_frame') return notMet('It is not an in-frame or stop-loss variant.', ids);
  if (effect.inRepeat) return notMet('The in-frame change lies in a repeat.', ids);
  const reason = `An in-frame change of ${plural(effect.residuesChanged, 'residue')}, outside any repeat.`;
  return met(effect.residuesChanged > 1 ? 'moderate' : 'supporting', reason, ids);
});

export const BP3 = givenEffect((evidence) => {
  const { effect, gene, neighbourhood } = evidence;
  if (!effect.inRepeat) return notMet('It is not an in-frame change in a repeat.', ['consequence']);
  if (gene.panel?.applies.BP3 === false) return notUsed('BP3');
  const critical = PM1(evidence);
  if (
    critical.state === 'met' ||
    neighbourhood?.pathogenicDistances.some((distance) => distance <= HOT_SPOT.reach)
  ) {
    return notMet(
      'The repeat lies in a critical region, or among pathogenic missense changes.',
      critical.evidence_ids,
    );
  }
  const domain = domainAt(gene, effect);
  if (domain && isCritical(domain))
    return notMet(`The repeat lies in the domain "${domain.name}".`, ['domains']);
  return met('supporting', 'An in-frame change in a repeat of no known function.', ['consequence']);
});

export const PP2 = givenEffect(({ effect, gene }) => {
  if (effect.kind !== 'missense') return notMet(NOT_MISSENSE, ['consequence']);
  if (gene.panel?.applies.PP2 === false) return notUsed('PP2');
  if (gene.panel?.applies.PP2)
    return met('supporting', 'The expert panel applies PP2 to missense variants in this gene.', [
      'gene_rules',
    ]);
  const zScore = gene.constraint?.missenseZ ?? null;
  if (zScore === null) return notAssessed('No missense constraint is installed for this gene.');
  const constraint = `The gene's missense Z score is ${zScore.toFixed(2)}`;
  if (zScore < MISSENSE_GENE.zScore)
    return notMet(`${constraint}, below ${MISSENSE_GENE.zScore}.`, ['constraint']);
  if (!gene.spectrum)
    return notAssessed(
      `${constraint}, but whether missense variants cause its disease is unknown. ${NO_CLINVAR}`,
      ['constraint'],
    );
  const { pathogenic, pathogenicMissense, benignMissense } = gene.spectrum;
  const reason = `${constraint}. Missense changes are ${pathogenicMissense} of its ${plural(pathogenic, 'other pathogenic variant')} in ClinVar, and ${benignMissense} are benign.`;
  const isMechanism =
    pathogenicMissense >= Math.max(MISSENSE_GENE.variants, MISSENSE_GENE.share * pathogenic, benignMissense);
  return isMechanism
    ? met('supporting', reason, ['constraint', 'clinvar_gene'])
    : notMet(reason, ['constraint', 'clinvar_gene']);
});

/** Whether the gene's disease comes from truncation and hardly ever from missense changes. */
function truncatingGene({ gene }: AcmgEvidence): Assessment {
  if (gene.panel?.applies.BP1)
    return met('supporting', 'The expert panel applies BP1 to missense variants in this gene.', [
      'gene_rules',
    ]);
  if (!gene.spectrum) return notAssessed(NO_CLINVAR);
  const { pathogenic, pathogenicTruncating } = gene.spectrum;
  const reason = `${pathogenicTruncating} of the gene's ${plural(pathogenic, 'other pathogenic variant')} in ClinVar truncate it.`;
  const isTruncating =
    pathogenic >= TRUNCATING_GENE.variants && pathogenicTruncating >= TRUNCATING_GENE.share * pathogenic;
  return isTruncating ? met('supporting', reason, ['clinvar_gene']) : notMet(reason, ['clinvar_gene']);
}

/** As ENIGMA specifies for BRCA1 and BRCA2: any change that spares the functional domains, the frame and splicing. */
function outsidePanelDomains(evidence: AcmgEvidence, { excluded, strength }: Bp1Rule): Assessment {
  const { kind, codons } = evidence.effect;
  if (kind !== 'missense' && kind !== 'synonymous' && kind !== 'in_frame')
    return notMet('It is not a missense, synonymous or in-frame change.', ['consequence']);
  if (overlapsAny(excluded, codons)) return notMet(IN_PANEL_DOMAIN, ['gene_rules']);
  const outside = 'It lies outside the domains that the expert panel holds functional.';
  const splicing = splicePrediction(evidence, evidence.gene.panel?.bp4Splice);
  if (!splicing) return notAssessed(`${outside} But it has no splice score.`, ['gene_rules']);
  const [reason, ids] = [`${outside} ${splicing.reason}`, ['gene_rules', ...splicing.evidenceIds]];
  return splicing.criterion === 'BP4' ? met(strength ?? 'supporting', reason, ids) : notMet(reason, ids);
}

export const BP1 = givenEffect((evidence) => {
  const { effect, gene, neighbourhood } = evidence;
  if (gene.panel?.applies.BP1 === false) return notUsed('BP1');
  if (gene.panel?.applies.BP1 && mechanismOf(gene).lossOfFunction === 'no') {
    const reading =
      'Disease in this gene comes from gain of function, so the expert panel means BP1 for truncating variants';
    if (effect.loss && gene.haploinsufficiency === SUFFICIENT_EVIDENCE) {
      return notMet('ClinGen finds the gene haploinsufficient, so a truncation may do harm.', ['dosage']);
    }
    return effect.loss && effect.loss.outcome !== 'none'
      ? met('supporting', `${reading}, such as this one.`, ['consequence', 'gene_rules'])
      : notMet(`${reading}, and this is not one.`, ['consequence', 'gene_rules']);
  }
  if (gene.panel?.bp1?.target === 'broad') return outsidePanelDomains(evidence, gene.panel.bp1);
  if (effect.kind !== 'missense') return notMet(NOT_MISSENSE, ['consequence']);
  if (overlapsAny(gene.panel?.bp1?.excluded ?? [], effect.codons))
    return notMet(IN_PANEL_DOMAIN, ['gene_rules']);
  const byGene = truncatingGene(evidence);
  if (byGene.state !== 'met') return byGene;
  const except = (why: string) => `${byGene.reason} But ${why}.`;
  if (!neighbourhood)
    return notAssessed(
      except('without ClinVar a functional domain cannot be ruled out'),
      byGene.evidence_ids,
    );
  if (neighbourhood.pathogenicDistances.length > 0) {
    return notMet(
      except(
        `pathogenic missense changes within ${NEIGHBOURHOOD_RESIDUES} residues mark a functional domain`,
      ),
      ['clinvar_gene'],
    );
  }
  const damage = PP3(evidence);
  if (damage.state === 'met')
    return notMet(except('this one is predicted to do harm (PP3)'), damage.evidence_ids);
  const domain = domainAt(gene, effect);
  if (domain && isCritical(domain))
    return notMet(except(`it lies in the domain "${domain.name}"`), ['domains']);
  return maySplice(evidence)
    ? notAssessed(
        except('it lies in a splice motif, and no score rules out an effect on splicing'),
        byGene.evidence_ids,
      )
    : byGene;
});

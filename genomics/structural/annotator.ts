import type { VcfRecord } from '../formats/vcf/record.js';
import type { Bundle } from '../reference/bundle.js';
import { AMPLIFIED_COPIES, withDriverFirst } from './amplicon.js';
import { SUFFICIENT_EVIDENCE } from '../reference/layers/dosage/types.js';
import { lookupPlace, partsOnX } from '../variant/pseudoautosomal.js';
import type { AnnotatedStructural, Caveat, DosageRegionHit, StructuralAnnotation } from './annotation.js';
import {
  isSkipped,
  lengthOf,
  movedCall,
  partOfCall,
  sharedBases,
  type StructuralCall,
} from '../formats/vcf/structural/call.js';
import { caveatsOf } from './calls/caveats.js';
import { complexParts } from '../formats/vcf/structural/complex.js';
import { parseCall } from '../formats/vcf/structural/parse.js';
import { EvidenceGatherer, type Findings } from './gather-evidence.js';
import { asSimpleEvent, byImportance, type GeneEffect } from './genes/gene-effects.js';
import { IMPACT_OF, type StructuralTerm } from './genes/outcome.js';
import { reason } from './ranking/evidence.js';
import { rank, rankByParts, rankEitherWay, type Ranking } from './ranking/rank.js';
import { share } from './rounding.js';

export { isStructural } from '../formats/vcf/structural/parse.js';

export const MAX_GENES = 100;
const MAX_DOSAGE_REGIONS = 10;

const TERMS = Object.keys(IMPACT_OF) as StructuralTerm[];

interface Assessment {
  call: StructuralCall;
  findings: Findings;
  ranking: Ranking;
}

/** Annotates and ranks structural alleles, each from its own record alone. */
export class StructuralAnnotator {
  private readonly gatherer: EvidenceGatherer;

  constructor(private readonly bundle: Bundle) {
    this.gatherer = new EvidenceGatherer(bundle);
  }

  /** `altIndex` counts from 0. Results stay valid, and may share parts, so do not change them. */
  annotate(record: VcfRecord, altIndex: number): StructuralAnnotation {
    const call = parseCall(record, altIndex, this.bundle);
    if (isSkipped(call)) return call;
    const placed = this.placedForLookup(call);
    const whole = this.assess(placed);
    const parts = this.partsOf(record, placed).map((part) => this.assess(part));
    const found = parts.length === 0 ? whole.findings : withGenesOf(parts, whole.findings);
    const isAmplicon = call.dosageChange === 'gain' && (call.copyNumber ?? 0) >= AMPLIFIED_COPIES;
    const findings = isAmplicon ? { ...found, effects: withDriverFirst(this.bundle, found.effects) } : found;
    const frameIsInDoubt = findings.effects.some((effect) => effect.frameIsInDoubt);
    const caveats = caveatsOf(record, altIndex, call, this.bundle, frameIsInDoubt);
    return describe(call, findings, rankByParts(whole.ranking, parts), caveats);
  }

  private assess(call: StructuralCall): Assessment {
    const findings = this.gatherer.gather(asSimpleEvent(call));
    if (findings.call.type !== 'CNV') return { call, findings, ranking: rank(findings) };
    const asLoss = this.gatherer.gather(asSimpleEvent(call, 'loss'));
    const asGain = this.gatherer.gather(asSimpleEvent(call, 'gain'));
    return { call, findings, ranking: rankEitherWay(asLoss, asGain, call.dosageChange === 'mixed') };
  }

  /** With each pseudoautosomal end on X. */
  private placedForLookup(call: StructuralCall): StructuralCall {
    const own = lookupPlace(this.bundle, call.contig, call.start, call.end);
    const placed = own.contig === call.contig ? call : movedCall(call, own.contig, own.shift);
    const { mate } = call;
    if (!mate?.contig) return placed;
    const { contig, shift } = lookupPlace(this.bundle, mate.contig, mate.pos);
    return contig === mate.contig ? placed : { ...placed, mate: { ...mate, contig, pos: mate.pos + shift } };
  }

  /** The pieces of a complex event, or those of an event on Y that reach into a pseudoautosomal region. */
  private partsOf(record: VcfRecord, call: StructuralCall): StructuralCall[] {
    if (call.type === 'CPX') return complexParts(record, call, this.bundle.genome);
    return partsOnX(this.bundle, call.contig, call).map((span) => partOfCall(call, span));
  }
}

/** Each gene keeps its most important effect. */
function withGenesOf(parts: Assessment[], whole: Findings): Findings {
  const all = [whole, ...parts.map(({ findings }) => findings)];
  const bySymbol = new Map<string, GeneEffect>();
  for (const effect of all.flatMap(({ effects }) => effects).sort(byImportance)) {
    if (!bySymbol.has(effect.hit.symbol)) bySymbol.set(effect.hit.symbol, effect);
  }
  const effects = [...bySymbol.values()];
  const codingGenes = effects.filter(({ gene }) => gene.proteinCoding).length || whole.codingGenes;
  return { ...whole, effects, codingGenes };
}

function describe(
  call: StructuralCall,
  findings: Findings,
  ranking: Ranking,
  caveats: Caveat[],
): AnnotatedStructural {
  const { effects, codingGenes, gnomad, dgv, clinvar, regulatory } = findings;
  const { mate, dosageChange } = call;
  const regions = dosageRegions(findings);
  const consequences = consequencesOf(findings);
  return {
    status: 'annotated',
    sv: {
      type: call.type,
      subtype: call.subtype,
      start: call.start,
      end: call.end,
      length: call.length,
      start_range: call.startRange,
      end_range: call.endRange,
      copy_number: call.copyNumber,
      dosage_change: dosageChange === 'loss' || dosageChange === 'gain' ? dosageChange : null,
      mate: mate ? { chrom: mate.chrom, pos: mate.pos } : null,
      event: eventName(call),
      genes: effects.slice(0, MAX_GENES).map(({ hit }) => hit),
      gene_count: codingGenes === null && effects.length === 0 ? null : effects.length,
      protein_coding_gene_count: codingGenes,
      fusions: findings.fusions,
      dosage_regions: regions.slice(0, MAX_DOSAGE_REGIONS),
      dosage_region_count: findings.curated && regions.length,
      gnomad_af: gnomad.match?.af ?? null,
      gnomad_status: gnomad.status,
      dgv_af: dgv.match?.af ?? null,
      dgv_status: dgv.status,
      population: [gnomad.match, dgv.match].filter((match) => match !== null),
      clinvar: clinvar.listed,
      clinvar_count: clinvar.count,
      regulatory: regulatory.listed,
      regulatory_count: regulatory.count,
      rank: ranking.rank,
      rank_method: ranking.rank_method,
      score: ranking.score,
      reasons: caveats.map(({ text }) => reason('call', null, text)).concat(ranking.reasons),
    },
    caveats,
    geneSymbols: effects.map(({ hit }) => hit.symbol),
    consequences,
    impact: consequences.length > 0 ? IMPACT_OF[consequences[0]] : 'MODIFIER',
  };
}

/** Both ends in the genome's order, so that the two records of a pair agree without seeing each other. */
function eventName({ type, contig, pos, end, mate }: StructuralCall): string | null {
  if (type === 'LOH') return `${contig.name}:${pos}_${contig.name}:${end}`;
  if (mate === undefined) return null;
  const [own, other] = [`${contig.name}:${pos}`, `${mate.contig?.name ?? mate.chrom}:${mate.pos}`];
  const order = contig.index - (mate.contig?.index ?? Infinity) || pos - mate.pos;
  return order <= 0 ? `${own}_${other}` : `${other}_${own}`;
}

/** Established regions first, then by how much of each is covered. */
function dosageRegions({ call, curated }: Findings): DosageRegionHit[] {
  const regions: DosageRegionHit[] = [];
  for (const locus of curated ?? []) {
    if (locus.kind !== 'region' || sharedBases(locus, call) === 0) continue;
    const { id, name, haploinsufficiency, triplosensitivity } = locus;
    regions.push({
      id,
      name,
      haploinsufficiency,
      triplosensitivity,
      overlap: share(sharedBases(locus, call), lengthOf(locus)),
    });
  }
  const sensitivity = call.type === 'DUP' ? 'triplosensitivity' : 'haploinsufficiency';
  const evidence = (region: DosageRegionHit): number => {
    const score = region[sensitivity] ?? 0;
    return score <= SUFFICIENT_EVIDENCE ? score : -1;
  };
  return regions.sort((a, b) => evidence(b) - evidence(a) || b.overlap - a.overlap);
}

function consequencesOf({ effects, codingGenes, fusions, regulatoryCount }: Findings): StructuralTerm[] {
  const terms: StructuralTerm[] = [];
  for (const { term } of effects) if (!terms.includes(term)) terms.push(term);
  if (fusions.length > 0) terms.push('gene_fusion');
  if (regulatoryCount) terms.push('regulatory_region_variant');
  if (effects.length === 0 && codingGenes !== null) terms.push('intergenic_variant');
  return terms.length > 1 ? TERMS.filter((term) => terms.includes(term)) : terms;
}

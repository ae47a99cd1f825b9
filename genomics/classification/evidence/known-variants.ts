import type { ClinvarClass, ClinvarCondition, ClinvarRecord } from '../../reference/layers/clinvar/record.js';
import type { Domain } from '../../reference/layers/domains/index.js';
import type { Measurement } from '../../reference/layers/functional/types.js';
import type { Allele } from '../../reference/allele.js';
import type { Controls } from './assays.js';
import type { ClinvarEntry, Effect, GeneSpectrum, KnownDomain, Neighbourhood } from './types.js';

export const NEIGHBOURHOOD_RESIDUES = 25;
const CITED_RECORDS = 3;

export interface KnownVariant {
  record: ClinvarRecord;
  /** Otherwise benign. */
  pathogenic: boolean;
  effect: Effect;
  /** Of a missense variant, as a control for the assays. */
  measurements: Measurement[];
  /** The protein change, or else the change of the transcript. */
  name(): string | null;
  spliceScore(): number | null;
}

export interface ConditionCount extends ClinvarCondition {
  variants: number;
}

export function isPathogenic(classification: ClinvarClass): boolean {
  return ['pathogenic', 'pathogenic_or_likely', 'likely_pathogenic'].includes(classification);
}

export function isBenign(classification: ClinvarClass): boolean {
  return ['benign', 'benign_or_likely', 'likely_benign'].includes(classification);
}

function keyOf({ contig, pos, ref, alt }: Allele): string {
  return `${contig.name}-${pos}-${ref}-${alt}`;
}

export function clinvarEntry(record: ClinvarRecord, proteinChange: string | null): ClinvarEntry {
  const { allele, variationId, significance, classification, stars, release } = record;
  return {
    evidenceId: `clinvar:${variationId ?? keyOf(allele)}`,
    variationId,
    name: proteinChange?.slice(proteinChange.indexOf(':') + 1) ?? keyOf(allele),
    significance: significance?.replaceAll('_', ' ') ?? 'no germline classification',
    classification,
    stars,
    release,
  };
}

function entryOf(variant: KnownVariant): ClinvarEntry {
  return clinvarEntry(variant.record, variant.name());
}

function sideOf({ pathogenic }: KnownVariant): 'pathogenic' | 'benign' {
  return pathogenic ? 'pathogenic' : 'benign';
}

function count(spectrum: GeneSpectrum, { pathogenic, effect }: KnownVariant, step: 1 | -1): void {
  if (!pathogenic) {
    if (effect.kind === 'missense') spectrum.benignMissense += step;
    return;
  }
  spectrum.pathogenic += step;
  if (effect.loss) spectrum.pathogenicTruncating += step;
  if (effect.loss?.outcome === 'no_product') spectrum.pathogenicNull += step;
  if (effect.kind === 'missense') spectrum.pathogenicMissense += step;
}

/** One transcript's starred pathogenic and benign ClinVar records. Every answer leaves out the allele asked about. */
export class KnownVariants {
  private readonly byAllele = new Map<string, KnownVariant>();
  private readonly missenseByCodon = new Map<number, KnownVariant[]>();
  /** Those that spare some of the protein, and so show which part of it matters. */
  private readonly localised: KnownVariant[] = [];
  private readonly lostStarts: KnownVariant[] = [];
  private readonly byMotif = new Map<number, KnownVariant[]>();
  private readonly controlsByAssay = new Map<string, Controls>();
  private readonly countedDomains = new Map<Domain, KnownDomain>();
  private readonly conditionCounts = new Map<string, ConditionCount>();
  private readonly totals: GeneSpectrum = {
    pathogenic: 0,
    pathogenicTruncating: 0,
    pathogenicNull: 0,
    pathogenicMissense: 0,
    benignMissense: 0,
  };

  constructor(variants: KnownVariant[]) {
    for (const variant of variants) this.add(variant);
  }

  spectrum(without: Allele): GeneSpectrum {
    const spectrum = { ...this.totals };
    const own = this.byAllele.get(keyOf(without));
    if (own) count(spectrum, own, -1);
    return spectrum;
  }

  /** The conditions of the pathogenic variants. */
  conditions(without: Allele): ConditionCount[] {
    const own = this.byAllele.get(keyOf(without));
    const ownNames = new Set(own?.pathogenic ? own.record.conditions.map(({ name }) => name) : []);
    return [...this.conditionCounts.values()]
      .map((condition) =>
        ownNames.has(condition.name) ? { ...condition, variants: condition.variants - 1 } : condition,
      )
      .filter(({ variants }) => variants > 0);
  }

  around(allele: Allele, effect: Effect): Neighbourhood {
    const own = this.byAllele.get(keyOf(allele));
    return Object.assign(this.missenseAround(effect, own), this.lostRegion(effect, own), {
      sameMotif: this.inMotif(allele, effect, own),
    });
  }

  controls(assayId: string, without: Allele): Controls | null {
    const all = this.controlsByAssay.get(assayId);
    const own = this.byAllele.get(keyOf(without));
    const measured = own?.measurements.find(({ assay }) => assay.id === assayId);
    if (!all || !measured) return all ?? null;
    const side = sideOf(own!);
    return { ...all, [side]: { ...all[side], [measured.readout]: all[side][measured.readout] - 1 } };
  }

  /** The domain with its counts of missense variants. */
  counted(domain: Domain, without: Allele): KnownDomain {
    if (!this.countedDomains.has(domain)) {
      const counts = { ...domain, pathogenic: 0, benign: 0 };
      for (let codon = domain.first; codon <= domain.last; codon++)
        for (const variant of this.missenseByCodon.get(codon) ?? []) counts[sideOf(variant)]++;
      this.countedDomains.set(domain, counts);
    }
    const all = this.countedDomains.get(domain)!;
    const own = this.byAllele.get(keyOf(without));
    const codon = own?.effect.newResidue ? own.effect.codons![0] : 0;
    return codon >= domain.first && codon <= domain.last
      ? { ...all, [sideOf(own!)]: all[sideOf(own!)] - 1 }
      : all;
  }

  private add(variant: KnownVariant): void {
    const { record, effect } = variant;
    for (const { assay, readout } of variant.measurements) {
      const none = () => ({ abnormal: 0, normal: 0, intermediate: 0 });
      if (!this.controlsByAssay.has(assay.id))
        this.controlsByAssay.set(assay.id, { pathogenic: none(), benign: none() });
      this.controlsByAssay.get(assay.id)![sideOf(variant)][readout]++;
    }
    this.byAllele.set(keyOf(record.allele), variant);
    count(this.totals, variant, 1);
    if (effect.newResidue && !this.missenseByCodon.get(effect.codons![0])?.push(variant)) {
      this.missenseByCodon.set(effect.codons![0], [variant]);
    }
    if (effect.codons && effect.kind !== 'synonymous' && effect.kind !== 'start_lost')
      this.localised.push(variant);
    if (!variant.pathogenic) return;
    if (effect.kind === 'start_lost') this.lostStarts.push(variant);
    const isSubstitution = record.allele.ref.length === 1 && record.allele.alt.length === 1;
    if (
      effect.spliceMotif !== null &&
      isSubstitution &&
      ['splice_site', 'noncoding', 'synonymous'].includes(effect.kind)
    )
      this.byMotif.set(effect.spliceMotif, [...(this.byMotif.get(effect.spliceMotif) ?? []), variant]);
    const seen: string[] = [];
    for (const { name, ids } of record.conditions) {
      if (seen.includes(name)) continue;
      seen.push(name);
      const counted = this.conditionCounts.get(name) ?? { name, ids, variants: 0 };
      counted.variants++;
      if (ids.length > counted.ids.length) counted.ids = ids;
      this.conditionCounts.set(name, counted);
    }
  }

  private missenseAround({ kind, codons, newResidue }: Effect, own: KnownVariant | undefined) {
    const found: Pick<Neighbourhood, 'sameResidue' | 'pathogenicDistances' | 'benignDistances'> = {
      sameResidue: [],
      pathogenicDistances: [],
      benignDistances: [],
    };
    if (!codons || (kind !== 'missense' && kind !== 'in_frame')) return found;
    const [first, last] = codons;
    for (let codon = first - NEIGHBOURHOOD_RESIDUES; codon <= last + NEIGHBOURHOOD_RESIDUES; codon++) {
      const others = this.missenseByCodon.get(codon)?.filter((variant) => variant !== own);
      if (!others) continue;
      const pathogenic = others.filter((variant) => variant.pathogenic);
      const distance = Math.max(0, first - codon, codon - last);
      // One beside a splice site may do its harm through splicing, and say nothing of the residue.
      if (pathogenic.some(({ effect }) => !effect.nearSpliceSite)) found.pathogenicDistances.push(distance);
      if (pathogenic.length < others.length) found.benignDistances.push(distance);
      if (distance > 0 || !newResidue) continue;
      found.sameResidue = pathogenic.map((variant) => ({
        newResidue: variant.effect.newResidue!,
        nearSpliceSite: variant.effect.nearSpliceSite,
        ...entryOf(variant),
      }));
    }
    return found;
  }

  private inMotif(
    { pos, ref, alt }: Allele,
    { spliceMotif }: Effect,
    own: KnownVariant | undefined,
  ): Neighbourhood['sameMotif'] {
    return (this.byMotif.get(spliceMotif ?? 0) ?? [])
      .filter((variant) => variant !== own)
      .map((variant) => ({
        isCanonical: variant.effect.kind === 'splice_site',
        isSameBase: variant.record.allele.pos === pos && ref.length + alt.length === 2,
        spliceScore: variant.spliceScore(),
        ...entryOf(variant),
      }));
  }

  private lostRegion({ loss, proteinLength }: Effect, own: KnownVariant | undefined) {
    if (loss?.outcome !== 'shorter_protein' && loss?.outcome !== 'later_start') {
      return { inLostRegion: [], laterTruncations: 0, sameStart: [], benignTruncation: null };
    }
    const [first, last] = loss.lost;
    const isTruncated = last === proteinLength;
    const showsImportance = ({ pathogenic, effect }: KnownVariant) =>
      pathogenic &&
      effect.codons![0] >= first &&
      effect.codons![0] <= last &&
      (effect.loss ? isTruncated || loss.outcome === 'later_start' : !effect.nearSpliceSite);
    const showsTolerance = ({ pathogenic, effect }: KnownVariant) =>
      !pathogenic &&
      effect.kind === 'truncating' &&
      effect.loss?.outcome === 'shorter_protein' &&
      effect.codons![0] <= first;
    const tolerated = this.localised.find((variant) => variant !== own && showsTolerance(variant));
    const important = this.localised.filter((variant) => variant !== own && showsImportance(variant));
    return {
      // The last ones show best how little may be lost.
      inLostRegion: important
        .sort((a, b) => b.effect.codons![0] - a.effect.codons![0])
        .slice(0, CITED_RECORDS)
        .map(entryOf),
      laterTruncations: isTruncated
        ? important.filter(({ effect }) => effect.kind === 'truncating').length
        : 0,
      sameStart:
        loss.outcome === 'later_start'
          ? this.lostStarts.filter((variant) => variant !== own).map(entryOf)
          : [],
      benignTruncation: tolerated ? entryOf(tolerated) : null,
    };
  }
}

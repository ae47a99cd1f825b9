import type { Bundle } from '../reference/bundle.js';
import type { Contig, Span } from '../reference/genome.js';
import { clinvarSvLayer } from '../reference/layers/clinvar-sv/index.js';
import { clinvarLayer } from '../reference/layers/clinvar/index.js';
import { dgvLayer } from '../reference/layers/dgv/index.js';
import { dosageLayer } from '../reference/layers/dosage/index.js';
import type { DosageLocus, DosageReader } from '../reference/layers/dosage/types.js';
import { gnomadSvLayer } from '../reference/layers/gnomad-sv/index.js';
import { regulatoryLayer } from '../reference/layers/regulatory/index.js';
import type { Fusion } from './annotation.js';
import { impliedEvent } from '../formats/vcf/structural/breakend.js';
import type { StructuralCall } from '../formats/vcf/structural/call.js';
import { fusionsOf } from './genes/fusions.js';
import { GeneEffects } from './genes/gene-effects.js';
import { GeneMap } from './genes/gene-map.js';
import { clinvarMatches } from './matching/clinvar.js';
import { Population, type PopulationResult } from './matching/populations.js';
import { regulatoryHits, type RegulatoryResult } from './matching/regulatory.js';
import type { Evidence } from './ranking/evidence.js';
import type { ClinvarTrack } from '../reference/intervals/known-variants.js';
import type { StoredTrack } from '../reference/intervals/storage.js';

export interface Findings extends Evidence {
  gnomad: PopulationResult;
  dgv: PopulationResult;
  regulatory: RegulatoryResult;
  fusions: Fusion[];
}

const MIN_REVIEW_STARS = 2;

function isAnswer({ status }: PopulationResult): boolean {
  return status === 'found' || status === 'absent';
}

/** Looks an event up in every layer of a bundle. */
export class EvidenceGatherer {
  private readonly genes: GeneMap;
  private readonly effects: GeneEffects;
  private readonly gnomad: Population;
  private readonly dgv: Population;
  private readonly clinvar: ClinvarTrack | null;
  private readonly regulatory: StoredTrack<never> | null;
  private readonly dosage: DosageReader | null;

  constructor(private readonly bundle: Bundle) {
    this.genes = new GeneMap(bundle);
    this.effects = new GeneEffects(this.genes);
    this.gnomad = new Population('gnomad_sv', bundle.layer(gnomadSvLayer));
    this.dgv = new Population('dgv', bundle.layer(dgvLayer));
    this.clinvar = bundle.layer(clinvarSvLayer);
    this.regulatory = bundle.layer(regulatoryLayer);
    this.dosage = bundle.layer(dosageLayer);
  }

  gather(call: StructuralCall): Findings {
    const { contig } = call;
    const effects = this.effects.of(call, contig);
    const gnomad = this.gnomad.lookUp(call);
    const dgv = this.dgv.lookUp(call);
    const regulatory = regulatoryHits(call, this.regulatory);
    const frequent = this.gnomad.frequentVariants(call).concat(this.dgv.frequentVariants(call));
    const wasLookedUp = isAnswer(gnomad) || isAnswer(dgv);
    const codingGenes = effects.reduce((count, { gene }) => count + Number(gene.proteinCoding), 0);
    return {
      call,
      effects,
      codingGenes: codingGenes > 0 || this.genes.covers(contig, call) ? codingGenes : null,
      curated: this.curatedLoci(call),
      regulatoryCount: regulatory.count,
      frequentVariants: wasLookedUp || frequent.length > 0 ? frequent : null,
      clinvar: clinvarMatches(call, this.clinvar),
      codingGenesIn: ({ start, end }) =>
        this.genes.overlapping(contig, start, end).filter((gene) => gene.proteinCoding),
      effectsAt: ({ start, end }) => this.effects.of({ ...call, start, end }, contig),
      pathogenicSmallVariantsIn: (span) => this.pathogenicSmallVariants(contig, span),
      gnomad,
      dgv,
      regulatory,
      fusions: effects.length > 1 ? fusionsOf(call, this.genes) : [],
    };
  }

  private curatedLoci(call: StructuralCall): DosageLocus[] | null {
    const { dosage } = this;
    const implied = call.type === 'BND' ? impliedEvent(call) : null;
    const { start, end } = implied?.type === 'DEL' || implied?.type === 'DUP' ? implied : call;
    const loci = dosage?.overlapping(call.contig, start, end) ?? [];
    return loci.length > 0 || dosage?.covers(call.contig, start, end) ? loci : null;
  }

  private pathogenicSmallVariants(contig: Contig, { start, end }: Span): number {
    const records = this.bundle.layer(clinvarLayer)?.inRange(contig, start, end) ?? [];
    return records.filter(
      ({ classification, stars }) => stars >= MIN_REVIEW_STARS && classification.includes('pathogenic'),
    ).length;
  }
}

import { invalidField, Problem } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import type { AnnotatedAllele } from '../annotation/allele-annotation.js';
import { AlleleAnnotator } from '../annotation/annotator.js';
import type { TranscriptConsequence } from '../consequence/transcript-consequence.js';
import { found } from '../reference/alleles/lookup.js';
import type { Bundle } from '../reference/bundle.js';
import { constraintLayer } from '../reference/layers/constraint/index.js';
import { dbsnpLayer } from '../reference/layers/dbsnp/index.js';
import { domainsLayer } from '../reference/layers/domains/index.js';
import { dosageLayer } from '../reference/layers/dosage/index.js';
import { functionalLayer } from '../reference/layers/functional/index.js';
import { geneRulesLayer } from '../reference/layers/gene-rules/index.js';
import { gnomadLayer } from '../reference/layers/gnomad/index.js';
import { whyUnlisted } from '../reference/layers/gnomad/unlisted.js';
import { hpoLayer } from '../reference/layers/hpo/index.js';
import { maxentscanLayer } from '../reference/layers/maxentscan/index.js';
import { type ResolveOptions, resolveVariant } from '../variant/resolve.js';
import { gatherAlteration } from './amp/alteration.js';
import { type LaboratoryKnowledge, NO_LABORATORY_KNOWLEDGE } from './amp/biomarkers.js';
import { SomaticSources } from './amp/gather.js';
import { assayResult } from './evidence/assays.js';
import { effectOn, NO_EFFECT, nullTranscript } from './evidence/effect.js';
import { GeneModels } from './evidence/gene-models.js';
import { GermlineSources, type LabContext } from './evidence/germline.js';
import { clinvarEntry, type KnownVariants } from './evidence/known-variants.js';
import { isClinGenException, populationOf } from './evidence/population.js';
import type { Effect, EvidenceBase, GeneFacts, OwnClinvar, Population } from './evidence/types.js';
import { variantInfo, variantWarnings } from './evidence/variant-info.js';
import type { Evidence } from './judge.js';
import type { ClassificationRequest } from './request.js';

// prettier-ignore
const CITED_LAYERS = [
  'transcripts', 'gnomad', 'clinvar', 'revel', 'alphamissense', 'sift', 'spliceai',
  'dosage', 'constraint', 'gene_rules', 'hpo', 'civic', 'hotspots', 'domains',
  'gene_validity', 'maxentscan', 'functional',
];

export interface GatherOptions extends ResolveOptions, LabContext {
  laboratory?: LaboratoryKnowledge;
}

/** The variant on the transcript that it is classified on. */
interface Placed {
  annotation: AnnotatedAllele;
  consequence: TranscriptConsequence | null;
  protein: string | null;
  known: KnownVariants | null;
}

function ownClinvar(
  { annotation: { clinvar, clinvarStatus }, consequence }: Placed,
  isVisible: boolean,
): OwnClinvar {
  if (!isVisible) return { status: 'hidden' };
  if (!clinvar) return { status: clinvarStatus === 'found' ? 'absent' : clinvarStatus };
  return {
    status: 'found',
    ...clinvarEntry(clinvar, consequence?.hgvsp ?? null),
    conditions: clinvar.conditions.map(({ name }) => name),
    oncogenicity: clinvar.oncogenicity,
    somaticImpact: clinvar.somaticImpact,
  };
}

function predictionsOf(
  { annotation: { scores }, consequence }: Placed,
  { kind }: Effect,
): EvidenceBase['predictions'] {
  const spliceai = scores?.spliceai?.score ?? null;
  if (kind !== 'missense') return { revel: null, alphamissense: null, sift: null, spliceai };
  const sift = consequence?.sift;
  return {
    revel: scores?.revel?.score ?? null,
    alphamissense: scores?.alphamissense?.score ?? null,
    sift: sift && !sift.prediction.endsWith('low_confidence') ? sift.score : null,
    spliceai,
  };
}

class Gatherer {
  private readonly annotator: AlleleAnnotator;
  private readonly genes: GeneModels;
  private readonly germline: GermlineSources;
  private readonly somatic: SomaticSources;
  private readonly releases: EvidenceBase['releases'];

  constructor(private readonly bundle: Bundle) {
    this.annotator = new AlleleAnnotator(bundle, { scores: true });
    this.genes = new GeneModels(bundle);
    this.germline = new GermlineSources(bundle);
    this.somatic = new SomaticSources(bundle);
    this.releases = Object.fromEntries(CITED_LAYERS.map((layer) => [layer, bundle.release(layer)]));
  }

  gather(request: ClassificationRequest, options: GatherOptions): Evidence {
    const { variant_data: data } = request;
    const terms = request.phenotype_terms.filter((term) => term.trim() !== '');
    const tumour = { tumourTexts: terms, laboratory: options.laboratory ?? NO_LABORATORY_KNOWLEDGE };
    if ('gene' in data || 'fusion' in data) {
      if (request.classification_type === 'amp') return gatherAlteration(this.bundle, data, tumour);
      throw invalidField(
        'variant_data',
        'an amplification, a deletion or a fusion by name is classified only by amp',
      );
    }
    const { allele, transcript: named, warnings } = resolveVariant(this.bundle, data, options);
    const annotation = this.annotator.annotate(allele.contig.name, allele.pos, allele.ref, allele.alt);
    if (annotation.status === 'skipped') {
      throw new Problem(
        'invalid_variant',
        `The variant cannot be annotated (${annotation.reason}). Check its alleles.`,
      );
    }
    const consequence = this.genes.relevant(annotation, named);
    const placed: Placed = {
      annotation,
      consequence,
      protein: consequence && this.genes.protein(consequence.transcript),
      known: consequence && this.genes.knownVariants(consequence.transcript),
    };
    const base = this.baseEvidence(request, placed, [
      ...warnings,
      ...variantWarnings(this.bundle, annotation, consequence, named),
    ]);
    if (request.classification_type === 'acmg') return this.germline.gather(base, placed, request, options);
    const rsids = found(this.bundle.layer(dbsnpLayer)?.lookup(allele))?.rsids ?? [];
    const variant = consequence && {
      allele,
      consequence,
      protein: placed.protein ?? '',
      rsids,
    };
    const molecular = this.germline.gather(base, placed, { phenotype_terms: [] }, {});
    return this.somatic.gather(base, molecular, variant, tumour);
  }

  private baseEvidence(request: ClassificationRequest, placed: Placed, warnings: Warning[]): EvidenceBase {
    const { id, assembly, synthetic, genome } = this.bundle;
    const { annotation, consequence, known } = placed;
    const { allele } = annotation;
    const variant = variantInfo(request.variant_data, assembly, annotation, consequence);
    const effect = this.effectOf(placed);
    const splicing = consequence && this.bundle.layer(maxentscanLayer);
    const measurements = (consequence && this.bundle.layer(functionalLayer)?.measurements(consequence)) ?? [];
    return {
      variant,
      reference: { id, assembly, synthetic },
      releases: this.releasesFor(annotation),
      warnings,
      effect,
      population: this.population(annotation),
      isFrequencyException:
        isClinGenException(genome, assembly, allele) ||
        (this.bundle.layer(geneRulesLayer)?.isFrequencyException(allele) ?? false),
      clinvar: ownClinvar(placed, request.use_clinvar_assertion),
      gene: this.geneFacts(variant.gene, placed),
      predictions: predictionsOf(placed, effect),
      splicing: splicing?.predict(consequence!) ?? null,
      crypticSite: effect.kind === 'splice_site' ? (splicing?.crypticSite(consequence!) ?? null) : null,
      assays: measurements.map((each) => assayResult(each, known?.controls(each.assay.id, allele) ?? null)),
      neighbourhood: known?.around(allele, effect) ?? null,
    };
  }

  /** gnomAD's files carry some predictors' scores too. */
  private releasesFor({ gnomad }: AnnotatedAllele): EvidenceBase['releases'] {
    if (!gnomad) return this.releases;
    const releases: EvidenceBase['releases'] = { ...this.releases, gnomad: gnomad.release };
    for (const layer of ['revel', 'sift', 'spliceai'])
      releases[layer] ??= `${gnomad.release} (gnomAD's copy)`;
    return releases;
  }

  private population(annotation: AnnotatedAllele): Population {
    const gnomad = this.bundle.layer(gnomadLayer);
    const why = gnomad && !annotation.gnomad && whyUnlisted(this.bundle.genome, gnomad, annotation.allele);
    return why ? { status: 'unlisted', why } : populationOf(annotation);
  }

  private effectOf({ annotation, consequence, protein }: Placed): Effect {
    if (!consequence) return annotation.terms.length > 0 ? { ...NO_EFFECT, kind: 'noncoding' } : NO_EFFECT;
    if (protein === null || !annotation.hasSequence) return NO_EFFECT;
    const effect = effectOn(this.genes.readInExon(consequence), protein);
    if (!effect.loss) effect.nullOnlyIn = nullTranscript(annotation, consequence.transcript);
    return effect;
  }

  private geneFacts(gene: string, { annotation, consequence, known }: Placed): GeneFacts {
    const domains = consequence && this.bundle.layer(domainsLayer)?.of(consequence.transcript);
    const rules = this.bundle.layer(geneRulesLayer);
    return {
      panel: rules?.rules(gene) ?? null,
      criticalRegions: rules?.criticalRegions(gene) ?? null,
      domains:
        domains?.map(
          (domain) => known?.counted(domain, annotation.allele) ?? { ...domain, pathogenic: 0, benign: 0 },
        ) ?? null,
      haploinsufficiency: this.bundle.layer(dosageLayer)?.gene(gene)?.haploinsufficiency ?? null,
      constraint: this.bundle.layer(constraintLayer)?.gene(gene) ?? null,
      spectrum: known?.spectrum(annotation.allele) ?? null,
      hasDisease: (this.bundle.layer(hpoLayer)?.inheritance(gene).length ?? 0) > 0,
    };
  }
}

const gatherers = new WeakMap<Bundle, Gatherer>();

/**
 * Resolves the variant and looks up all that the rules need; throws a `Problem` where it cannot be resolved.
 * What it learns of a gene stays with the bundle, so keep the bundle open between calls.
 */
export function gatherEvidence(
  bundle: Bundle,
  request: ClassificationRequest,
  options: GatherOptions = {},
): Evidence {
  if (!gatherers.has(bundle)) gatherers.set(bundle, new Gatherer(bundle));
  return gatherers.get(bundle)!.gather(request, options);
}

import { invalidField, Problem } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import type { AnnotatedAllele } from '../annotation/allele-annotation.js';
import { AlleleAnnotator } from '../annotation/annotator.js';
import type { TranscriptConsequence } from '../consequence/transcript-consequence.js';
import { found } from '../reference/alleles/lookup.js';
import type { Bundle } from '../reference/bundle.js';
import { constraintLayer } from '../reference/layers/constraint/index.js';
import { dbsnpLayer } from '../reference/layers/dbsnp/index.js';
import { dosageLayer } from '../reference/layers/dosage/index.js';
import { geneRulesLayer } from '../reference/layers/gene-rules/index.js';
import { gnomadLayer } from '../reference/layers/gnomad/index.js';
import { hpoLayer } from '../reference/layers/hpo/index.js';
import { type ResolveOptions, resolveVariant } from '../variant/resolve.js';
import { gatherAlteration } from './amp/alteration.js';
import { type LaboratoryKnowledge, NO_LABORATORY_KNOWLEDGE } from './amp/biomarkers.js';
import { SomaticSources } from './amp/gather.js';
import { assumeCondition } from './evidence/condition.js';
import { effectOn, NO_EFFECT, nullTranscript } from './evidence/effect.js';
import { GeneModels } from './evidence/gene-models.js';
import { clinvarEntry, type KnownVariants } from './evidence/known-variants.js';
import { PhenotypeComparer } from './evidence/phenotype.js';
import { isClinGenException, populationOf } from './evidence/population.js';
import type {
  AcmgEvidence,
  Effect,
  EvidenceBase,
  GeneFacts,
  OwnClinvar,
  Population,
} from './evidence/types.js';
import { whyUnlisted } from './evidence/unlisted.js';
import { variantInfo, variantWarnings } from './evidence/variant-info.js';
import type { Evidence } from './judge.js';
import type { ClassificationRequest } from './request.js';

// prettier-ignore
const CITED_LAYERS = [
  'transcripts', 'gnomad', 'clinvar', 'revel', 'alphamissense', 'sift', 'spliceai',
  'dosage', 'constraint', 'gene_rules', 'hpo', 'civic', 'hotspots', 'domains',
];

export interface GatherOptions extends ResolveOptions {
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

class Gatherer {
  private readonly annotator: AlleleAnnotator;
  private readonly genes: GeneModels;
  private readonly phenotypes: PhenotypeComparer;
  private readonly somatic: SomaticSources;
  private readonly releases: EvidenceBase['releases'];

  constructor(private readonly bundle: Bundle) {
    this.annotator = new AlleleAnnotator(bundle, { scores: true });
    this.genes = new GeneModels(bundle);
    this.phenotypes = new PhenotypeComparer(bundle.layer(hpoLayer));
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
    if (request.classification_type === 'acmg') return this.germlineEvidence(base, placed, terms);
    const rsids = found(this.bundle.layer(dbsnpLayer)?.lookup(allele))?.rsids ?? [];
    const variant = consequence && {
      allele,
      consequence,
      protein: placed.protein ?? '',
      rsids,
    };
    return this.somatic.gather(base, this.germlineEvidence(base, placed, []), variant, tumour);
  }

  private baseEvidence(request: ClassificationRequest, placed: Placed, warnings: Warning[]): EvidenceBase {
    const { id, assembly, synthetic, genome } = this.bundle;
    const { annotation } = placed;
    const variant = variantInfo(request.variant_data, assembly, annotation, placed.consequence);
    return {
      variant,
      reference: { id, assembly, synthetic },
      releases: { ...this.releases, gnomad: annotation.gnomad?.release ?? this.releases.gnomad },
      warnings,
      effect: this.effectOf(placed),
      population: this.population(annotation),
      isFrequencyException:
        isClinGenException(genome, assembly, annotation.allele) ||
        (this.bundle.layer(geneRulesLayer)?.isFrequencyException(annotation.allele) ?? false),
      clinvar: ownClinvar(placed, request.use_clinvar_assertion),
      gene: this.geneFacts(variant.gene, placed),
    };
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

  private geneFacts(gene: string, { annotation, known }: Placed): GeneFacts {
    const rules = this.bundle.layer(geneRulesLayer);
    return {
      panel: rules?.rules(gene) ?? null,
      criticalRegions: rules?.criticalRegions(gene) ?? null,
      haploinsufficiency: this.bundle.layer(dosageLayer)?.gene(gene)?.haploinsufficiency ?? null,
      constraint: this.bundle.layer(constraintLayer)?.gene(gene) ?? null,
      spectrum: known?.spectrum(annotation.allele) ?? null,
      hasDisease: (this.bundle.layer(hpoLayer)?.inheritance(gene).length ?? 0) > 0,
    };
  }

  private germlineEvidence(
    base: EvidenceBase,
    { annotation, consequence, known }: Placed,
    phenotypeTerms: string[],
  ): AcmgEvidence {
    const { allele, scores, clinvar, gnomad } = annotation;
    const { gene } = base.variant;
    const { fit: phenotype, warnings } = this.phenotypes.compare(phenotypeTerms, gene);
    const isMissense = base.effect.kind === 'missense';
    const fromGnomad = gnomad && `${gnomad.release} (gnomAD's copy)`;
    const { revel, sift, spliceai } = base.releases;
    const assumed = assumeCondition({
      gene,
      contig: allele.contig,
      isNull: base.effect.loss !== null,
      phenotypeTerms,
      phenotype,
      ownConditions: base.clinvar.status === 'found' ? clinvar!.conditions : [],
      geneConditions: known?.conditions(allele) ?? [],
      spectrum: base.gene.spectrum,
      panel: base.gene.panel,
      dosage: this.bundle.layer(dosageLayer)?.gene(gene) ?? null,
      modesByDisease: this.bundle.layer(hpoLayer)?.inheritance(gene) ?? [],
    });
    return {
      type: 'acmg',
      ...base,
      releases: {
        ...base.releases,
        revel: revel ?? fromGnomad,
        sift: sift ?? fromGnomad,
        spliceai: spliceai ?? fromGnomad,
      },
      warnings: [...base.warnings, ...warnings, ...assumed.warnings],
      predictions: {
        revel: isMissense ? (scores?.revel?.score ?? null) : null,
        alphamissense: isMissense ? (scores?.alphamissense?.score ?? null) : null,
        sift:
          isMissense && !consequence?.sift?.prediction.endsWith('low_confidence')
            ? (consequence?.sift?.score ?? null)
            : null,
        spliceai: scores?.spliceai?.score ?? null,
      },
      neighbourhood: known?.around(allele, base.effect) ?? null,
      phenotype,
      condition: assumed.condition,
      inheritance: assumed.inheritance,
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

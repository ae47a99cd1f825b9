import type { AnnotatedAllele } from '../../annotation/allele-annotation.js';
import { BoundedCache } from '../../consequence/bounded-cache.js';
import type { Bundle } from '../../reference/bundle.js';
import type { ClinvarCondition } from '../../reference/layers/clinvar/record.js';
import { diseaseAnnotationsLayer } from '../../reference/layers/disease-annotations/index.js';
import { dosageLayer } from '../../reference/layers/dosage/index.js';
import { hpoLayer } from '../../reference/layers/hpo/index.js';
import type { CaseFacts } from '../case-facts.js';
import { isPathogenicClass } from '../codes.js';
import type { ClassificationRequest } from '../request.js';
import { assumeCondition } from './condition.js';
import { diseasesOfGene, type GeneDisease } from './diseases.js';
import { isPathogenic, type KnownVariants } from './known-variants.js';
import { PhenotypeComparer } from './phenotype.js';
import { riskAlleleOf } from './risk-alleles.js';
import type { AcmgEvidence, EvidenceBase } from './types.js';

/** What the laboratory adds to a request. */
export interface LabContext {
  caseFacts?: CaseFacts | null;
  /** False turns PP5 and BP6 off, so that ClinVar's record of the variant is shown and flagged but sets no class. */
  useClinvarCriteria?: boolean;
}

const CACHED_GENES = 1000;

function isBiallelic(facts: CaseFacts | null): boolean | null {
  const zygosity = facts?.people[0].call?.zygosity;
  if (zygosity !== 'homozygous' && zygosity !== 'heterozygous') return null;
  return (
    zygosity === 'homozygous' ||
    facts!.second_alleles.some(
      ({ phase, classification }) => phase !== 'cis' && isPathogenicClass(classification),
    )
  );
}

/** Adds what only a germline classification needs: the disease, the phenotype and the case. */
export class GermlineSources {
  private readonly phenotypes: PhenotypeComparer;
  private readonly diseaseLists = new BoundedCache(
    CACHED_GENES,
    (_key: string): { diseases?: GeneDisease[] } => ({}),
  );

  constructor(private readonly bundle: Bundle) {
    this.phenotypes = new PhenotypeComparer(bundle.layer(hpoLayer), bundle.layer(diseaseAnnotationsLayer));
  }

  gather(
    base: EvidenceBase,
    { annotation, known }: { annotation: AnnotatedAllele; known: KnownVariants | null },
    request: Pick<ClassificationRequest, 'phenotype_terms' | 'condition' | 'inheritance'>,
    { caseFacts = null, useClinvarCriteria = true }: LabContext,
  ): AcmgEvidence {
    const { variant, gene, population, effect } = base;
    const record = base.clinvar.status === 'found' ? annotation.clinvar : null;
    const requested = request.phenotype_terms.filter((term) => term.trim() !== '');
    const terms = requested.length > 0 ? requested : (caseFacts?.phenotype_terms ?? []);
    const patient = { terms, excluded: caseFacts?.excluded_terms ?? [] };
    const ofGene = this.phenotypes.compare(patient, variant.gene);
    const reported = known?.conditions(annotation.allele) ?? [];
    const diseases = this.diseasesOf(variant.gene, reported, record?.conditions ?? []);
    const counts = new Map(reported.map(({ name, variants }) => [name, variants]));
    const reports = new Map<GeneDisease, number>();
    for (const each of diseases)
      reports.set(
        each,
        each.names.reduce((most, name) => Math.max(most, counts.get(name) ?? 0), 0),
      );
    const { warnings, ...disease } = assumeCondition({
      gene: variant.gene,
      contig: annotation.contig,
      diseases,
      reports,
      mostReports: Math.max(1, ...reports.values()),
      ofRecord: diseases.filter(({ names }) => record?.conditions.some(({ name }) => names.includes(name))),
      requestedId: request.condition,
      requestedMode: request.inheritance,
      phenotypeTerms: terms,
      phenotype: ofGene.fit,
      isBiallelic: isBiallelic(caseFacts),
      isNull: effect.loss !== null,
      isCommonPathogenic:
        !!record &&
        isPathogenic(record.classification) &&
        population.status === 'found' &&
        population.filtering >= (gene.panel?.bs1 ?? 1),
      spectrum: gene.spectrum,
      panel: gene.panel,
      dosage: this.bundle.layer(dosageLayer)?.gene(variant.gene) ?? null,
    });
    return {
      type: 'acmg',
      ...base,
      gene: disease.hasPanel ? gene : { ...gene, panel: null, criticalRegions: null },
      warnings: [...base.warnings, ...ofGene.warnings, ...warnings],
      phenotype: disease.describedAs
        ? this.phenotypes.compare(patient, variant.gene, disease.describedAs).fit
        : ofGene.fit,
      disease,
      riskAllele: riskAlleleOf(variant, record),
      caseFacts,
      useClinvarCriteria,
    };
  }

  /** A gene's list is shared by its variants, but for those whose own record adds a condition to it or takes one away. */
  private diseasesOf(
    gene: string,
    ofOthers: ClinvarCondition[],
    own: readonly ClinvarCondition[],
  ): GeneDisease[] {
    const reported = [
      ...ofOthers,
      ...own.filter(({ name }) => !ofOthers.some((other) => other.name === name)),
    ];
    reported.sort((a, b) => (a.name < b.name ? -1 : 1));
    const key = [gene, ...reported.map(({ name }) => name)].join('|');
    return (this.diseaseLists.get(key).diseases ??= diseasesOfGene(this.bundle, gene, reported));
  }
}

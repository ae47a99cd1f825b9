import type { Assembly } from '../../../common/assembly.js';
import { CHROMOSOMES } from '../assemblies.js';
import type { NamedSpan, SourcePlan } from '../install/plan.js';
import { type Catalogue, catalogue } from './catalogue.js';
import type { GeneRegions } from './gene-regions.js';

/** How much of the genome a profile is for. `starter` is a panel. */
export type Extent = 'panel' | 'exome' | 'genome';

/** The REVEL and SpliceAI scores within gnomAD's files. They are no layer, but are asked for like one. */
export const GNOMAD_SCORES = 'gnomad_scores';
export const NON_COMMERCIAL = ['revel', 'spliceai', GNOMAD_SCORES];
/** These cannot be read by range, and each is hundreds of megabytes or more. */
export const TOO_LARGE_FOR_PANELS = ['sift', 'alphamissense', 'gnomad_sv', 'dgv'];

const NON_COMMERCIAL_GNOMAD_FIELDS = ['revel_max', 'spliceai_ds_max'];

interface Scope extends Omit<GeneRegions, 'unknown'> {
  assembly: Assembly;
  extent: Extent;
  withGnomadScores: boolean;
}

/** Every layer that the providers offer, for one extent. A layer that they lack has no sources. */
export function offeredLayers(scope: Scope): Record<string, SourcePlan[]> {
  const files = catalogue(scope.assembly);
  const isPanel = scope.extent === 'panel';
  const loci = isPanel ? scope.loci : undefined;
  const coding = scope.extent === 'genome' ? undefined : scope.coding;
  const moreTranscripts = isPanel
    ? whole(files.mitochondrialTranscripts).map(separable)
    : whole(files.allTranscripts);
  return {
    fasta: [
      isPanel && files.indexedGenome !== null
        ? { location: files.indexedGenome, index: 'faidx', regions: loci }
        : { location: files.genome, streamed: isPanel, regions: loci },
    ],
    genes: whole(files.genes),
    mane: whole(files.mane),
    transcripts: [...whole(files.coreTranscripts), ...moreTranscripts],
    sift: whole(...files.sift),
    clinvar: [{ ...byRange(files.clinvar, loci), md5: `${files.clinvar}.md5` }],
    gnomad: gnomad(files, scope),
    dbsnp: [{ ...byRange(files.dbsnp, coding), md5: `${files.dbsnp}.md5` }],
    alphamissense: [within(files.alphamissense, loci)],
    revel: [within(files.revel, loci)],
    spliceai: files.spliceai === null ? [] : [byRange(files.spliceai, loci)],
    constraint: whole(isPanel ? null : files.constraintByTranscript, files.constraintByGene),
    dosage: whole(...files.dosage),
    gnomad_sv: whole(...files.gnomadSv),
    dgv: whole(files.dgv),
    clinvar_sv: whole(files.clinvarSv),
    regulatory: whole(files.regulatory),
    chain: whole(files.chain),
    hpo: whole(...files.hpo),
    civic: whole(...files.civic),
    disease_ontology: whole(files.diseaseOntology),
  };
}

function gnomad(files: Catalogue, { assembly, extent, coding, withGnomadScores }: Scope): SourcePlan[] {
  const sources = CHROMOSOMES[assembly].flatMap(({ name }) => {
    if (name === 'MT') return whole(files.gnomadMitochondrion).map(separable);
    const targets = coding.filter(({ chrom }) => chrom === name);
    const exomes =
      targets.length === 0
        ? []
        : [{ ...byRange(files.gnomadExomes(name), targets), coversArePresumed: true }];
    if (extent !== 'genome') return exomes;
    return [...(assembly === 'GRCh38' ? [] : exomes), ...whole(files.gnomadGenomes(name))];
  });
  const withheldFields = withGnomadScores ? [] : NON_COMMERCIAL_GNOMAD_FIELDS;
  return sources.map((source) => ({ ...source, withheldFields, streamed: true }));
}

function whole(...locations: (string | null)[]): SourcePlan[] {
  return locations.flatMap((location) => (location === null ? [] : { location }));
}

function within(location: string, regions: readonly NamedSpan[] | undefined): SourcePlan {
  return { location, regions, covers: regions };
}

function byRange(location: string, regions: readonly NamedSpan[] | undefined): SourcePlan {
  return { ...within(location, regions), index: 'tabix' };
}

function separable(source: SourcePlan): SourcePlan {
  return { ...source, separable: true };
}

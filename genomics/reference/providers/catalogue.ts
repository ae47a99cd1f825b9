import { join, resolve } from 'node:path';
import { type Assembly, otherAssembly } from '../../../common/assembly.js';
import { isUrl } from '../install/plan.js';

const ENSEMBL = 'https://ftp.ensembl.org/pub';
const NCBI = 'https://ftp.ncbi.nlm.nih.gov';
const GNOMAD = 'https://storage.googleapis.com/gcp-public-data--gnomad';
const MANE = `${NCBI}/refseq/MANE/MANE_human/release_1.5/MANE.GRCh38.v1.5`;
const HPO = 'https://github.com/obophenotype/human-phenotype-ontology/releases/download/v2025-05-06';
const ENSEMBL_GFF = `${ENSEMBL}/release-115/gff3/homo_sapiens/Homo_sapiens.GRCh38.115`;
const SIFT_TABLES = ['attrib', 'translation_md5', 'protein_function_predictions'];
const CIVIC_TABLES = ['ClinicalEvidence', 'Variant', 'MolecularProfile', 'Assertion'];

/** The providers' files that differ between the assemblies in more than their name. Null where there is none. */
interface AssemblyFiles {
  genome: string;
  /** Bgzipped, with `.fai` and `.gzi` beside it. */
  indexedGenome: string | null;
  /** Small enough to fetch for a panel, and with gene symbols on its transcripts. */
  coreTranscripts: string;
  mitochondrialTranscripts: string | null;
  allTranscripts: string | null;
  gnomadExomes(chromosome: string): string;
  /** On GRCh38 these are the joint files, which count the exomes too. */
  gnomadGenomes(chromosome: string): string | null;
  dbsnp: string;
  siftFolder: string;
  alphamissense: string;
  spliceai: string | null;
  gnomadSv: string[];
  dgv: string;
  regulatory: string | null;
}

const FILES: Record<Assembly, AssemblyFiles> = {
  GRCh38: {
    genome: `${ENSEMBL}/release-115/fasta/homo_sapiens/dna/Homo_sapiens.GRCh38.dna.primary_assembly.fa.gz`,
    indexedGenome: `${ENSEMBL}/release-114/fasta/homo_sapiens/dna_index/Homo_sapiens.GRCh38.dna.toplevel.fa.gz`,
    coreTranscripts: `${MANE}.ensembl_genomic.gff.gz`,
    mitochondrialTranscripts: `${ENSEMBL_GFF}.chromosome.MT.gff3.gz`,
    allTranscripts: `${ENSEMBL_GFF}.gff3.gz`,
    gnomadExomes: (chromosome) =>
      `${GNOMAD}/release/4.1.1/vcf/exomes/gnomad.exomes.v4.1.1.sites.chr${chromosome}.vcf.bgz`,
    gnomadGenomes: (chromosome) =>
      `${GNOMAD}/release/4.1/vcf/joint/gnomad.joint.v4.1.sites.chr${chromosome}.vcf.bgz`,
    dbsnp: `${NCBI}/snp/archive/b157/VCF/GCF_000001405.40.gz`,
    siftFolder: `${ENSEMBL}/release-115/mysql/homo_sapiens_variation_115_38`,
    alphamissense: 'https://storage.googleapis.com/dm_alphamissense/AlphaMissense_hg38.tsv.gz',
    spliceai: `${ENSEMBL}/data_files/homo_sapiens/GRCh38/variation_plugins/spliceai_scores.masked.snv.ensembl_mane_v1.4.grch38.vcf.gz`,
    gnomadSv: [
      `${GNOMAD}/release/4.1/genome_sv/gnomad.v4.1.sv.sites.vcf.gz`,
      `${GNOMAD}/release/4.1/exome_cnv/gnomad.v4.1.cnv.all.vcf.gz`,
    ],
    dgv: 'http://dgv.tcag.ca/dgv/docs/GRCh38_hg38_variants_2020-02-25.txt',
    regulatory: `${ENSEMBL}/release-115/regulation/homo_sapiens/GRCh38/annotation/Homo_sapiens.GRCh38.regulatory_features.v115.gff3.gz`,
  },
  GRCh37: {
    genome: `${ENSEMBL}/grch37/release-113/fasta/homo_sapiens/dna/Homo_sapiens.GRCh37.dna.primary_assembly.fa.gz`,
    indexedGenome: null,
    coreTranscripts: `${NCBI}/genomes/all/annotation_releases/9606/105.20220307/GCF_000001405.25_GRCh37.p13/GCF_000001405.25_GRCh37.p13_genomic.gff.gz`,
    mitochondrialTranscripts: null,
    allTranscripts: `${ENSEMBL}/grch37/release-113/gff3/homo_sapiens/Homo_sapiens.GRCh37.87.gff3.gz`,
    gnomadExomes: (chromosome) =>
      `${GNOMAD}/release/2.1.1/vcf/exomes/gnomad.exomes.r2.1.1.sites.${chromosome}.vcf.bgz`,
    gnomadGenomes: (chromosome) =>
      chromosome === 'Y'
        ? null
        : `${GNOMAD}/release/2.1.1/vcf/genomes/gnomad.genomes.r2.1.1.sites.${chromosome}.vcf.bgz`,
    dbsnp: `${NCBI}/snp/archive/b157/VCF/GCF_000001405.25.gz`,
    siftFolder: `${ENSEMBL}/grch37/current/mysql/homo_sapiens_variation_115_37`,
    alphamissense: 'https://storage.googleapis.com/dm_alphamissense/AlphaMissense_hg19.tsv.gz',
    spliceai: null,
    gnomadSv: [`${GNOMAD}/papers/2019-sv/gnomad_v2.1_sv.sites.vcf.gz`],
    dgv: 'http://dgv.tcag.ca/dgv/docs/GRCh37_hg19_variants_2020-02-25.txt',
    regulatory: null,
  },
};

export interface Catalogue extends AssemblyFiles {
  genes: string;
  mane: string;
  clinvar: string;
  gnomadMitochondrion: string;
  sift: string[];
  revel: string;
  constraintByTranscript: string;
  constraintByGene: string;
  dosage: string[];
  clinvarSv: string;
  chain: string;
  hpo: string[];
  civic: string[];
  diseaseOntology: string;
}

/** Every URL from which Varloom fetches reference data by itself. */
export function catalogue(assembly: Assembly): Catalogue {
  const files = FILES[assembly];
  return {
    ...files,
    genes: 'https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv/hgnc_complete_set.txt',
    mane: `${MANE}.summary.txt.gz`,
    clinvar: `${NCBI}/pub/clinvar/vcf_${assembly}/clinvar.vcf.gz`,
    gnomadMitochondrion: `${GNOMAD}/release/3.1/vcf/genomes/gnomad.genomes.v3.1.sites.chrM.vcf.bgz`,
    sift: SIFT_TABLES.map((table) => `${files.siftFolder}/${table}.txt.gz`),
    revel: 'https://zenodo.org/records/7072866/files/revel-v1.3_all_chromosomes.zip',
    constraintByTranscript: `${GNOMAD}/release/4.1.1/constraint/gnomad.v4.1.1.constraint_metrics.tsv.bgz`,
    constraintByGene: `${GNOMAD}/release/2.1.1/constraint/gnomad.v2.1.1.lof_metrics.by_gene.txt.bgz`,
    dosage: ['gene', 'region'].map(
      (kind) => `https://ftp.clinicalgenome.org/ClinGen_${kind}_curation_list_${assembly}.tsv`,
    ),
    clinvarSv: `${NCBI}/pub/dbVar/data/Homo_sapiens/by_study/vcf/nstd102.${assembly}.variant_call.vcf.gz`,
    chain: `${ENSEMBL}/assembly_mapping/homo_sapiens/${otherAssembly(assembly)}_to_${assembly}.chain.gz`,
    hpo: [`${HPO}/hp.obo`, `${HPO}/genes_to_phenotype.txt`],
    civic: CIVIC_TABLES.map((table) => `https://civicdb.org/downloads/nightly/nightly-${table}Summaries.tsv`),
    diseaseOntology:
      'https://raw.githubusercontent.com/DiseaseOntology/HumanDiseaseOntology/main/src/ontology/doid.obo',
  };
}

/** A mirror holds each file under its provider's host and path, as `wget --force-directories` saves it. */
export function onMirror(url: string, mirror: string | undefined): string {
  if (mirror === undefined) return url;
  const { host, pathname } = new URL(url);
  return isUrl(mirror)
    ? `${mirror.replace(/\/+$/, '')}/${host}${pathname}`
    : join(resolve(mirror), host, pathname);
}

import type { Assembly } from '../../../common/assembly.js';
import { assemblyNamed } from '../../variant/assembly-names.js';

/** The headers that serve each role, best first, in lower case without spaces or punctuation. */
const HEADERS = {
  chrom: 'chrom chromosome chr contig seqnames seqname chromosomename chrname chrid svchrom',
  pos: 'pos positionvcf position startposition start startpos genomicposition chromosomeposition chrpos svstart chromstart basepairlocation bp coordinate location',
  end: 'end endposition endpos stop svend chromend',
  location:
    'location locus chrpos position coordinates coordinate genomicposition genomiclocation region chromosomeregion',
  ref: 'ref referenceallelevcf referenceallele refallele reference refbase referencebase referencebases wildtypeallele',
  alt: 'alt alternateallelevcf tumorseqallele2 alternateallele altallele alternate alternativeallele alternative altbase alternatebase alternatebases variantallele varallele mutantallele tumorallele tumourallele observedallele obs allele',
  sv_type: 'svtype cnvtype type varianttype event eventtype cnv call',
  sv_length: 'svlen svlength',
  copy_number: 'cn copynumber totalcopynumber totalcn tcn copies cnchange',
  mate_chrom: 'chr2 chrom2',
  mate_pos: 'pos2 end2',
  first_allele: 'tumorseqallele1',
  allele_1: 'a1 allele1 allele1plus allele1forward effectallele',
  allele_2: 'a2 allele2 allele2plus allele2forward otherallele',
  array_genotype: 'genotype gt result call alleles',
  build: 'ncbibuild assembly genomebuild build referencegenome genomeassembly referencebuild genome',
  name: 'hgvs spdi canonicalspdi hgvsg hgvsc rsid rsids dbsnp dbsnpid',
  id: 'id rsid rsids dbsnprs dbsnp dbsnpid',
  qual: 'qual',
  filter: 'filter',
  gene: 'gene genesymbol hugosymbol symbol genename genes generefgene',
  transcript: 'transcript transcriptid refseq refseqtranscript feature',
  sample: 'tumorsamplebarcode sample sampleid samplename',
  genotype: 'gt genotype zygosity',
  depth: 'tdepth dp depth',
  ref_count: 'trefcount',
  alt_count: 'taltcount',
};

export type Role = keyof typeof HEADERS;

export interface Column {
  index: number;
  /** The assembly that the header names, as in `GRCh37Location` or `pos (hg19)`. */
  assembly: Assembly | null;
}

export const EXPECTED_HEADERS =
  'chrom, pos, ref and alt (or Chromosome, Start_Position, Reference_Allele and Tumor_Seq_Allele2), ' +
  'or chrom, start, end and either svtype or CN (the total copy number), ' +
  'or location in place of chrom, start and end, ' +
  'or one column of HGVS names, rsIDs, SPDI, ISCN results or ids such as 17-43045615-G-A';

const ASSEMBLY_WORD = /grch3[78]|hg19|hg38|b3[78]/;

/** The columns that could serve each role, best first. */
export function columnsByRole(headers: string[]): (role: Role) => Column[] {
  const byKey = new Map<string, Column[]>();
  headers.forEach((header, index) => {
    const key = squeeze(header).replace(ASSEMBLY_WORD, '');
    if (!byKey.has(key)) byKey.set(key, []);
    byKey.get(key)!.push({ index, assembly: assemblyOfHeader(header) });
  });
  return (role) => HEADERS[role].split(' ').flatMap((key) => byKey.get(key) ?? []);
}

/** Whether these cells, taken as headers, announce variants. */
export function namesVariants(cells: string[]): boolean {
  const columns = columnsByRole(cells);
  const has = (role: Role) => columns(role).length > 0;
  const hasChange = has('alt') || has('sv_type') || has('copy_number');
  return has('name') || (hasChange && ((has('chrom') && has('pos')) || has('location')));
}

/** BED's name for a start that counts from 0. */
export function countsFromZero(header: string): boolean {
  return squeeze(header).replace(ASSEMBLY_WORD, '') === 'chromstart';
}

/** VCF's name for a position, which for a structural variant is the base before it. */
export function isVcfPosition(header: string): boolean {
  return squeeze(header).replace(ASSEMBLY_WORD, '') === 'pos';
}

export function assemblyOfHeader(header: string): Assembly | null {
  return assemblyNamed(ASSEMBLY_WORD.exec(squeeze(header))?.[0] ?? '');
}

function squeeze(header: string): string {
  return header
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^a-z\d]/g, '');
}

import { type Download, ENSEMBL } from '../providers/download.js';

const WHOLE = {
  GRCh38: `${ENSEMBL}/release-115/fasta/homo_sapiens/dna/Homo_sapiens.GRCh38.dna.primary_assembly.fa.gz`,
  GRCh37: `${ENSEMBL}/grch37/release-113/fasta/homo_sapiens/dna/Homo_sapiens.GRCh37.dna.primary_assembly.fa.gz`,
};
/** Bgzipped, with `.fai` and `.gzi` beside it. GRCh37 has no such file. */
const INDEXED_GRCH38 = `${ENSEMBL}/release-114/fasta/homo_sapiens/dna_index/Homo_sapiens.GRCh38.dna.toplevel.fa.gz`;

export const genomeDownload: Download = {
  licence: 'Ensembl: no restrictions',
  sources: ({ assembly, extent, loci }) => [
    extent === 'panel' && assembly === 'GRCh38'
      ? { location: INDEXED_GRCH38, index: 'faidx', regions: loci }
      : { location: WHOLE[assembly], streamed: extent === 'panel', regions: loci },
  ],
};

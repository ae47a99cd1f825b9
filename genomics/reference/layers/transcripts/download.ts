import { type Download, ENSEMBL, NCBI, whole } from '../../providers/download.js';
import { MANE_FILES } from '../mane/download.js';

/** Small enough to fetch for a panel, and with gene symbols on its transcripts. */
export const CORE_TRANSCRIPTS = {
  GRCh38: `${MANE_FILES}.ensembl_genomic.gff.gz`,
  GRCh37: `${NCBI}/genomes/all/annotation_releases/9606/105.20220307/GCF_000001405.25_GRCh37.p13/GCF_000001405.25_GRCh37.p13_genomic.gff.gz`,
};
const ENSEMBL_GFF = {
  GRCh38: `${ENSEMBL}/release-115/gff3/homo_sapiens/Homo_sapiens.GRCh38.115`,
  GRCh37: `${ENSEMBL}/grch37/release-113/gff3/homo_sapiens/Homo_sapiens.GRCh37.87`,
};

export const download: Download = {
  licence: 'NCBI: public domain; Ensembl: no restrictions',
  sources({ assembly, extent }) {
    const core = whole(CORE_TRANSCRIPTS[assembly]);
    if (extent !== 'panel') return [...core, ...whole(`${ENSEMBL_GFF[assembly]}.gff3.gz`)];
    // MANE lacks the mitochondrion, which RefSeq's file for GRCh37 has.
    const mitochondrial = { location: `${ENSEMBL_GFF.GRCh38}.chromosome.MT.gff3.gz`, separable: true };
    return assembly === 'GRCh38' ? [...core, mitochondrial] : core;
  },
};

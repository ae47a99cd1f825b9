import { byRange, type Download, NCBI, withMd5 } from '../../providers/download.js';

const ACCESSION = { GRCh38: 'GCF_000001405.40', GRCh37: 'GCF_000001405.25' };

export const download: Download = {
  licence: 'public domain',
  sources: ({ assembly, extent, coding }) => [
    withMd5(
      byRange(
        `${NCBI}/snp/archive/b157/VCF/${ACCESSION[assembly]}.gz`,
        extent === 'genome' ? undefined : coding,
      ),
    ),
  ],
};

import { byRange, type Download, NCBI, withMd5 } from '../../providers/download.js';

export const download: Download = {
  licence: 'public domain',
  sources: ({ assembly, loci }) => [
    withMd5(byRange(`${NCBI}/pub/clinvar/vcf_${assembly}/clinvar.vcf.gz`, loci)),
  ],
};

import { type Download, NCBI, whole } from '../../providers/download.js';

export const download: Download = {
  licence: 'public domain',
  sources: ({ assembly }) =>
    whole(`${NCBI}/pub/dbVar/data/Homo_sapiens/by_study/vcf/nstd102.${assembly}.variant_call.vcf.gz`),
};

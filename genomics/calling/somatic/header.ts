import type { CallTask } from '../recipes/recipe.js';
import { MIN_FRACTION, MIN_READS, PASS_EVIDENCE, PASS_NORMAL_ODDS } from './judge.js';
import { COMMON_FREQUENCY, POLYMORPHISM_FREQUENCY } from './origin.js';

const TUMOUR_HEADER = [
  `##FILTER=<ID=weak_evidence,Description="Errors could explain the tumour's reads: QUAL below ${PASS_EVIDENCE}, or fewer than ${MIN_READS} reads">`,
  `##FILTER=<ID=low_fraction,Description="The tumour's allele fraction is below ${MIN_FRACTION}">`,
  '##FILTER=<ID=strand_bias,Description="The allele is on one strand, unlike the other reads">',
  '##FILTER=<ID=read_position,Description="The allele keeps to one end of the reads, or to clipped reads">',
  '##FILTER=<ID=mapping_quality,Description="The reads with the allele map less surely than the others">',
  '##FORMAT=<ID=AF,Number=A,Type=Float,Description="Allele fraction: the share of reads with the allele">',
];

const PAIR_HEADER = [
  '##FILTER=<ID=germline,Description="The normal carries the allele">',
  '##FILTER=<ID=allele_in_normal,Description="The normal has more reads of the allele than a little tumour in it explains">',
  `##FILTER=<ID=low_normal_depth,Description="Too few reads of the normal to rule out a germline allele: NLOD below ${PASS_NORMAL_ODDS}">`,
  '##INFO=<ID=SOMATIC,Number=0,Type=Flag,Description="In the tumour and not in the normal">',
  '##INFO=<ID=NLOD,Number=1,Type=Float,Description="Log10 odds, from the normal, of somatic against germline">',
];

const TUMOUR_ONLY_HEADER = [
  `##FILTER=<ID=likely_germline,Description="Population frequency of ${COMMON_FREQUENCY} or more, or of ${POLYMORPHISM_FREQUENCY} with a germline allele fraction">`,
  '##INFO=<ID=ORIGIN,Number=1,Type=String,Description="likely_germline, possibly_germline, likely_somatic, or unknown where no population frequencies cover the site">',
  '##INFO=<ID=POPULATION_AF,Number=1,Type=Float,Description="gnomAD frequency: the overall one or the filtering one, whichever is higher; 0 where gnomAD covers the site and lacks the allele">',
];

export function somaticHeader({ assay }: CallTask): string[] {
  return [...TUMOUR_HEADER, ...(assay.pipeline === 'somatic_paired' ? PAIR_HEADER : TUMOUR_ONLY_HEADER)];
}

import { isMissing, parseCount } from './cells.js';
import { cellOf, type Layout } from './layout.js';
import type { Site } from './site.js';

export const GENOTYPE_FORMAT = 'GT:AD:DP';
export const GENOTYPE_HEADER_LINES = [
  '##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">',
  '##FORMAT=<ID=AD,Number=R,Type=Integer,Description="Reads for each allele">',
  '##FORMAT=<ID=DP,Number=1,Type=Integer,Description="Read depth">',
];
export const NO_CALL = './.';

/** A sample with columns of its own, such as GATK's `TUMOR.GT` and `TUMOR.AD`. A missing column is -1. */
export interface SampleColumns {
  name: string;
  genotype: number;
  alleleDepths: number;
  depth: number;
}

export function findSampleColumns(headers: string[]): SampleColumns[] {
  const indexes = new Map(headers.map((header, index) => [header.toUpperCase(), index]));
  return headers.flatMap((header, genotype) => {
    const name = /^(.+)\.GT$/i.exec(header)?.[1];
    if (name === undefined || indexes.get(header.toUpperCase()) !== genotype) return [];
    const [alleleDepths, depth] = ['AD', 'DP'].map(
      (key) => indexes.get(`${name.toUpperCase()}.${key}`) ?? -1,
    );
    return [{ name, genotype, alleleDepths, depth }];
  });
}

export function callInColumns(sample: SampleColumns, cells: string[], site: Site): string {
  const genotype = readGenotype(cells[sample.genotype], site) ?? NO_CALL;
  return formatCall(site, genotype, cells[sample.alleleDepths] ?? '', cells[sample.depth] ?? '');
}

/**
 * The call of the one sample that the row names, as in a MAF, or null where its genotype cannot be read.
 * `./1` is a carrier of unknown zygosity.
 */
export function callOfRow(layout: Layout, cells: string[], site: Site): string | null {
  const [ref, first, second] = (['ref', 'first_allele', 'alt'] as const).map((role) =>
    cellOf(layout, cells, role).toUpperCase(),
  );
  const fromAlleles =
    first === '' ? './1' : first === ref || second === ref ? '0/1' : first === second ? '1/1' : './1';
  const unstated = site.alt.includes(',') ? NO_CALL : fromAlleles;
  const alleleDepths = (['ref_count', 'alt_count'] as const)
    .map((role) => parseCount(cellOf(layout, cells, role)))
    .join();
  const stated = cellOf(layout, cells, 'genotype');
  const genotype = site.genotype ?? (isMissing(stated) ? unstated : readRowGenotype(stated, site));
  return genotype && formatCall(site, genotype, alleleDepths, cellOf(layout, cells, 'depth'));
}

/** Whether the row's genotype is that of the reference, as most are in an array's export. */
export function isReferenceCall(layout: Layout, cells: string[], site: Site): boolean {
  const stated = cellOf(layout, cells, 'genotype');
  return stated !== '' && /^0([/|]0)*$/.test(readRowGenotype(stated, site) ?? '');
}

/** People write `GA` for `G/A`. A lone `1` or base may count copies, so it does not make a call haploid. */
function readRowGenotype(cell: string, site: Site): string | null {
  const isPair = /^[ACGT]{2}$/i.test(cell) && site.ref.length === 1 && site.alt.length === 1;
  const genotype = readGenotype(isPair ? `${cell[0]}/${cell[1]}` : cell, site);
  const mayBeHaploid = /^(chr)?([XYM]|MT)$/i.test(site.chrom) || /^hemi/i.test(cell);
  return genotype === '1' && !mayBeHaploid ? './1' : genotype;
}

/** Reads `0/1`, `G/A` or `het`. */
function readGenotype(cell: string, { ref, alt }: Site): string | null {
  const alleles = [ref, ...alt.split(',')];
  const word = /^(?:compound[-_ ])?(het|hom|hemi)(?:ero|o)?(?:zygo(?:us|te))?(?:[-_ ]?(?:alt|var))?\.?$/i
    .exec(cell)?.[1]
    .toLowerCase();
  if (word) return alleles.length > 2 ? null : word === 'het' ? '0/1' : word === 'hom' ? '1/1' : '1';
  if (/^(hom(ozygous)?[-_ ]?ref(erence)?|wt|wild[- ]?type)$/i.test(cell)) return '0/0';
  let known = cell !== '';
  const genotype = cell.toUpperCase().replace(/[^/|]+/g, (allele) => {
    if (allele === '.') return allele;
    const index = /^\d+$/.test(allele) ? Number(allele) : alleles.indexOf(allele);
    known &&= index >= 0 && index < alleles.length;
    return String(index);
  });
  return known && /^[\d.]+([/|][\d.]+)*$/.test(genotype) ? genotype : null;
}

function formatCall({ alt }: Site, genotype: string, alleleDepths: string, depth: string): string {
  const complete =
    /^\d{1,9}(,\d{1,9})+$/.test(alleleDepths) && alleleDepths.split(',').length === alt.split(',').length + 1;
  return [genotype, complete ? alleleDepths : '.', parseCount(depth) ?? '.'].join(':');
}

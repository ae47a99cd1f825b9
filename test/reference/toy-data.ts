/** One gene, coding for MKQQQWPEEY*, at 11 to 43. */
export const TOY_SEQUENCE = 'GCGCGCGCGCATGAAACAGCAGCAGTGGCCAGAAGAGTACTAAGCGCGCGCGC';
export const TOY_FASTA = `>P\n${TOY_SEQUENCE}\n>Q\n${TOY_SEQUENCE}\n`;

/** Records are written `CHROM POS ID REF ALT FILTER INFO`, with spaces. */
export function sitesVcf(records, metaLines = []) {
  const rows = records.map((record) => record.split(' ').toSpliced(5, 0, '.').join('\t'));
  return [
    '##fileformat=VCFv4.2',
    ...metaLines,
    '#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO',
    ...rows,
    '',
  ].join('\n');
}

/** From `CHROM POS REF ALT`. */
export function alleleOf({ genome }, text) {
  const [chrom, pos, ref, alt] = text.split(' ');
  return { contig: genome.contig(chrom), pos: Number(pos), ref, alt };
}

import { VcfHeader } from '../../genomics/formats/vcf/header.js';
import { VcfRecord } from '../../genomics/formats/vcf/record.js';

/** A record from `CHROM POS REF ALT [INFO [FORMAT sample…]]`, parted by spaces. */
export function record(text) {
  const [chrom, pos, ref, alt, info = '.', ...genotypes] = text.split(' ');
  const samples = genotypes.slice(1).map((_, index) => `s${index}`);
  const columns = ['#CHROM', 'POS', 'ID', 'REF', 'ALT', 'QUAL', 'FILTER', 'INFO', 'FORMAT', ...samples];
  const line = [chrom, pos, '.', ref, alt, '.', 'PASS', info, ...genotypes].join('\t');
  return VcfRecord.fromLine(line, new VcfHeader([], columns));
}

export function fasta(lengths) {
  return Object.entries(lengths)
    .map(([name, length]) => `>${name}\n${'ACGT'.repeat(length).slice(0, length)}\n`)
    .join('');
}

export function table(...rows) {
  return rows.map((row) => `${row.join('\t')}\n`).join('');
}

/** GFF3 for one transcript of a gene. `exons` are `[start, end]` in the genome's order. */
export function transcript({
  symbol,
  chrom,
  strand = '+',
  exons,
  cds,
  id = `${symbol}-1`,
  tag = 'MANE_Select',
}) {
  const [start, end] = [exons[0][0], exons.at(-1)[1]];
  const row = (type, from, to, attributes, phase = '.') => [
    chrom,
    'toy',
    type,
    from,
    to,
    '.',
    strand,
    phase,
    attributes,
  ];
  const coding = exons
    .map(([from, to]) => [Math.max(from, cds[0]), Math.min(to, cds[1])])
    .filter(([from, to]) => from <= to);
  return table(
    row('gene', start, end, `ID=gene:${symbol};Name=${symbol};gene_id=${symbol};biotype=protein_coding`),
    row(
      'mRNA',
      start,
      end,
      `ID=transcript:${id};Parent=gene:${symbol};transcript_id=${id};biotype=protein_coding;tag=${tag}`,
    ),
    ...exons.map(([from, to]) => row('exon', from, to, `Parent=transcript:${id}`)),
    ...coding.map(([from, to]) => row('CDS', from, to, `Parent=transcript:${id}`, '0')),
  );
}

/** ClinGen's curation list, from `[name, location, haploinsufficiency, triplosensitivity]`. */
export function curationList(kind, ...rows) {
  const scores = ['Genomic Location', 'Haploinsufficiency Score', 'Triplosensitivity Score'];
  if (kind === 'gene') return table(['#Gene Symbol', ...scores], ...rows);
  return table(
    ['#ISCA ID', 'ISCA Region Name', ...scores],
    ...rows.map((row, index) => [`ISCA-${index}`, ...row]),
  );
}

export function sitesVcf(...records) {
  const rows = records.map((text) => {
    const [chrom, pos, alt, info, filter = 'PASS'] = text.split(' ');
    return [chrom, pos, `site${pos}`, 'N', alt, '.', filter, info];
  });
  return table(['##fileformat=VCFv4.2'], ['#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO'], ...rows);
}

/** The sections that add or take points, as `{ section: points }`. */
export function pointsOf(sv) {
  return Object.fromEntries(
    sv.reasons.filter(({ points }) => points).map(({ section, points }) => [section, points]),
  );
}

import { classifyVariant } from '../../genomics/classification/classify.js';
import { classificationRequestSchema } from '../../genomics/classification/request.js';
import { reverseComplement } from '../../genomics/consequence/genetic-code.js';
import { fasta, gff, transcript, vcf } from '../consequence/toy.js';

/**
 * TOY on contig P, and its mirror image YOT on R: 200 residues in five exons, which end at c.60, 160, 190, 450 and
 * 603. Codon n is QWKREL or D by n % 7, but for methionines at 1 and 12 and alanines from 100 to 107.
 */
const CYCLE = ['CAG', 'TGG', 'AAA', 'CGT', 'GAA', 'CTG', 'GAC'];
const EXON_ENDS = [60, 160, 190, 450, 603];
const FLANK = 'GCATGCTTGC'.repeat(3);
const INTRON = `GTAAGT${'CATTC'.repeat(18)}ACAG`;

function codonAt(number) {
  if (number === 1 || number === 12) return 'ATG';
  if (number === 201) return 'TAA';
  return number >= 100 && number <= 107 ? 'GCT' : CYCLE[number % 7];
}

const CDS = Array.from({ length: 201 }, (_, at) => codonAt(at + 1)).join('');
const PLUS = FLANK + EXON_ENDS.map((end, at) => CDS.slice(EXON_ENDS[at - 1] ?? 0, end)).join(INTRON) + FLANK;

function placeOf(cdsPosition) {
  return FLANK.length + cdsPosition + INTRON.length * EXON_ENDS.findIndex((end) => cdsPosition <= end);
}

/** Replaces `length` bases from c.`position`+`offset`, as an anchored allele on P. */
export function edit(position, length, inserted, offset = 0) {
  const pos = placeOf(position) + offset - 1;
  return { chrom: 'P', pos, ref: PLUS.slice(pos - 1, pos + length), alt: PLUS[pos - 1] + inserted };
}

export function codon(number, bases) {
  return edit(number * 3 - 2, 3, bases);
}

export function mirrored({ pos, ref, alt }) {
  return {
    chrom: 'R',
    pos: PLUS.length - pos - ref.length + 2,
    ref: reverseComplement(ref),
    alt: reverseComplement(alt),
  };
}

const mirror = ([start, end]) => [PLUS.length + 1 - end, PLUS.length + 1 - start];
const CODING = [placeOf(1), placeOf(603)];
const EXONS = EXON_ENDS.map((end, at) => [
  placeOf((EXON_ENDS[at - 1] ?? 0) + 1) - (at === 0 ? 10 : 0),
  placeOf(end) + (end === 603 ? 10 : 0),
]);
const MANE = 'transcript_type=protein_coding;tag=MANE_Select';

export const GENOME = {
  fasta: fasta({ P: PLUS, R: reverseComplement(PLUS) }),
  transcripts: gff(
    transcript({ id: 'T1', gene: 'TOY', exons: EXONS, cds: CODING, more: MANE }),
    transcript({
      id: 'T2',
      gene: 'YOT',
      contig: 'R',
      strand: '-',
      exons: EXONS.map(mirror).reverse(),
      cds: mirror(CODING),
      more: MANE,
    }),
  ),
};

/** A VCF from `[variant, INFO, filter]`. */
export function sites(entries) {
  const keys = new Set(entries.flatMap(([, info]) => info.split(';').map((pair) => pair.split('=')[0])));
  const records = entries
    .map(([{ chrom, pos, ref, alt }, info, filter = 'PASS'], at) => ({
      pos,
      line: `${chrom} ${pos} ${at + 1} ${ref} ${alt} . ${filter} ${info}`,
    }))
    .sort((a, b) => a.pos - b.pos);
  return vcf([...keys], ...records.map(({ line }) => line));
}

const REVIEW = [
  'no_assertion_criteria_provided',
  'criteria_provided,_single_submitter',
  'criteria_provided,_multiple_submitters,_no_conflicts',
  'reviewed_by_expert_panel',
];

/** From `[variant, significance, stars, more INFO]`. A record's id is its place in the list, from 1. */
export function clinvar(...records) {
  return sites(
    records.map(([variant, significance, stars = 2, more = 'CLNDN=Toy_disease']) => [
      variant,
      `CLNSIG=${significance};CLNREVSTAT=${REVIEW[stars]};${more}`,
    ]),
  );
}

/** From `[variant, frequency, { an, more, filter }]`; it covers P alone. */
export function gnomad(...records) {
  const info = (af, { an = 100_000, more }) =>
    [`AF=${af};AC=${Math.round(af * an)};AN=${an}`, more].filter(Boolean).join(';');
  const entries = records.map(([variant, af, options = {}]) => [variant, info(af, options), options.filter]);
  return { text: sites(entries), covers: `P\t0\t${PLUS.length}\n` };
}

export function table(...rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  return [columns, ...rows.map((row) => columns.map((column) => row[column] ?? ''))]
    .map((cells) => `${cells.join('\t')}\n`)
    .join('');
}

export function rules(cells) {
  return table({ gene_symbol: 'TOY', ...cells }, { gene_symbol: 'YOT', ...cells });
}

/** The result, with `of(code)` giving a criterion's strength where it is met and its state otherwise. */
export function classify(bundle, variant, more = {}) {
  const request = classificationRequestSchema.parse({
    variant_data: variant,
    classification_type: 'acmg',
    ...more,
  });
  const result = classifyVariant(bundle, request);
  const criterion = (code) => result.criteria.find((each) => each.code === code);
  return { ...result, criterion, of: (code) => criterion(code).strength ?? criterion(code).state };
}

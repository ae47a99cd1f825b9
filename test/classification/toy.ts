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
export function classify(bundle, variant, more = {}, options = {}) {
  const request = classificationRequestSchema.parse({
    variant_data: variant,
    classification_type: 'acmg',
    ...more,
  });
  const result = classifyVariant(bundle, request, options);
  const criterion = (code) => result.criteria.find((each) => each.code === code);
  return { ...result, criterion, of: (code) => criterion(code).strength ?? criterion(code).state };
}

/** ClinGen's file, from `[disease, MONDO number, mode, classification]`. */
export function validity(...curations) {
  const header = ['GENE SYMBOL', 'DISEASE LABEL', 'DISEASE ID (MONDO)', 'MOI', 'CLASSIFICATION'];
  const rows = curations.map(([disease, number, ...rest]) => ['TOY', disease, `MONDO:${number}`, ...rest]);
  return [['FILE CREATED: 2030-01-02'], header, header.map(() => '+++'), ...rows]
    .map((cells) => `"${cells.join('","')}"\n`)
    .join('');
}

const term = (id, name, parent, more = '') =>
  `[Term]\nid: HP:${id}\nname: ${name}\n${parent ? `is_a: HP:${parent} ! x\n` : ''}${more}\n`;
const obo = [
  'format-version: 1.2\ndata-version: hp/releases/2030-01-02\n\n',
  term('0000001', 'All'),
  term('0000005', 'Mode of inheritance', '0000001'),
  term('0000006', 'Autosomal dominant inheritance', '0000005'),
  term('0000007', 'Autosomal recessive inheritance', '0000005'),
  term('9000001', 'Blue oedema of the ear', '0000001', 'alt_id: HP:9000009\nsynonym: "Azure ear" EXACT []\n'),
  term('9000002', 'Green toe', '0000001'),
  term('9000003', 'Common cough', '0000001'),
  term('9000004', 'Red knee', '0000001'),
].join('');
const row = (gene, id, disease, frequency = '-') => ({
  gene_symbol: gene,
  hpo_id: `HP:${id}`,
  frequency,
  disease_id: `OMIM:${disease}`,
});
const annotations = table(
  ...['9000001', '9000003', '0000006'].map((id) => row('TOY', id, 1)),
  ...['9000002', '0000007'].map((id) => row('TOY', id, 2)),
  row('TOY', '9000004', 2, '0/12'),
  ...Array.from({ length: 80 }, (_, at) => row(`G${at}`, at < 40 ? '9000003' : '9000004', 10 + at)),
);

/** TOY causes the dominant OMIM:1, with a blue ear and a cough that 40 other genes share, and the recessive OMIM:2. */
export const HPO = {
  hpo: [annotations, obo],
  disease_annotations: [
    table(
      ...[
        [1, 'Ear disease', '0000006', 'I'],
        [1, 'Ear disease', '9000003', 'P', '9/10'],
        [2, 'Toe disease', '0000007', 'I'],
      ].map(([id, disease_name, number, aspect, frequency]) => ({
        database_id: `OMIM:${id}`,
        disease_name,
        hpo_id: `HP:${number}`,
        aspect,
        frequency,
      })),
    ),
    table(
      ...[1, 2].map((id) => ({
        gene_symbol: 'TOY',
        association_type: 'MENDELIAN',
        disease_id: `OMIM:${id}`,
      })),
    ),
  ],
};

import { FIXED_COLUMNS } from '../../formats/vcf/header.js';
import type { DemoGene, DemoGenome } from './genome.js';
import { demoDeletions, type DemoVariant, demoVariants } from './variants.js';

type Cells = (string | number)[];

const PHENOTYPES = {
  'HP:0001250': 'Seizure',
  'HP:0001263': 'Global developmental delay',
  'HP:0000365': 'Hearing impairment',
  'HP:0000505': 'Visual impairment',
  'HP:0001638': 'Cardiomyopathy',
  'HP:0004322': 'Short stature',
};
const INHERITANCE_TERMS = { AD: 'HP:0000006', AR: 'HP:0000007' };

const DISEASES: Record<
  string,
  { mode: 'AD' | 'AR'; haploinsufficiency: number; features: (keyof typeof PHENOTYPES)[] }
> = {
  DEMO1: { mode: 'AD', haploinsufficiency: 3, features: ['HP:0001250', 'HP:0001263'] },
  DEMO2: { mode: 'AR', haploinsufficiency: 30, features: ['HP:0000365'] },
  DEMO3: { mode: 'AR', haploinsufficiency: 30, features: ['HP:0000505'] },
  DEMO4: { mode: 'AD', haploinsufficiency: 1, features: ['HP:0001638'] },
  DEMO6: { mode: 'AD', haploinsufficiency: 3, features: ['HP:0004322'] },
};

/** Each group's size in alleles, and how its frequency compares with the overall one. */
const GROUPS: [name: string, an: number, weight: number][] = [
  ['afr', 40_000, 0.75],
  ['eas', 40_000, 0.5],
  ['nfe', 120_000, 1.25],
];

/** The files of each layer, by name, in the providers' own formats. */
export function demoSources(genome: DemoGenome): Record<string, Record<string, string>> {
  const genes = Object.values(genome.genes);
  const variants = demoVariants(genome);
  const diseases = Object.entries(DISEASES);
  const missense = variants.filter(({ damage }) => damage !== undefined);
  const deletions = demoDeletions(genome);
  const { DEMO1, DEMO6 } = genome.genes;
  return {
    fasta: {
      'demo.fa': Object.entries(genome.contigs)
        .map(([name, bases]) => `>${name}\n${bases}\n`)
        .join(''),
    },
    transcripts: { 'demo.gff3': table([['##gff-version 3'], ...genes.flatMap(gffRows)]) },
    gnomad: {
      'demo-frequencies.vcf': sitesVcf(
        variants.filter(({ af }) => af !== null),
        frequencyInfo,
      ),
    },
    clinvar: {
      'demo-assertions.vcf': sitesVcf(
        variants.filter(({ clinvar }) => clinvar),
        assertionInfo,
      ),
    },
    alphamissense: {
      'demo-missense.tsv': table([
        ['#CHROM', 'POS', 'REF', 'ALT', 'am_pathogenicity'],
        ...missense.map(({ chrom, pos, ref, alt, damage }) => [chrom, pos, ref, alt, damage!]),
      ]),
    },
    constraint: {
      'demo-constraint.tsv': table([
        ['gene', 'transcript', 'pLI', 'oe_lof_upper', 'mis_z'],
        ...genes.map(({ symbol, transcript }) => [
          symbol,
          transcript,
          ...(DISEASES[symbol]?.haploinsufficiency === 3 ? [1, 0.15, 3.4] : [0, 1.1, 0.3]),
        ]),
      ]),
    },
    dosage: {
      'demo-dosage.tsv': table([
        [
          '#Gene Symbol',
          'Gene ID',
          'Genomic Location',
          'Haploinsufficiency Score',
          'Triplosensitivity Score',
        ],
        ...diseases.map(([symbol, { haploinsufficiency }]) => {
          const { chrom, start, end } = genome.genes[symbol];
          return [symbol, '', `${chrom}:${start}-${end}`, haploinsufficiency, 0];
        }),
      ]),
    },
    gnomad_sv: {
      'demo-common-svs.bed': table([
        ['#chrom', 'start', 'end', 'svtype', 'AF'],
        ...deletions.flatMap(({ chrom, pos, end, af }) =>
          af === null ? [] : [[chrom, pos, end, 'DEL', af]],
        ),
      ]),
    },
    clinvar_sv: {
      'demo-cnv-assertions.tsv': table([
        [
          '#Chromosome',
          'Start',
          'Stop',
          'RCVaccession',
          'Type',
          'CopyNumber',
          'ClinicalSignificance',
          'ReviewStatus',
        ],
        [
          DEMO6.chrom,
          DEMO6.start,
          DEMO6.end,
          'DEMO_CNV1',
          'copy number loss',
          1,
          'Pathogenic',
          'criteria provided, single submitter',
        ],
      ]),
    },
    regulatory: {
      'demo-enhancers.bed': table([
        [DEMO1.chrom, DEMO1.start - 2000, DEMO1.start - 1500],
        [DEMO6.chrom, DEMO6.start + 600, DEMO6.start + 900],
      ]),
    },
    hpo: {
      'demo.obo': ontology(),
      'demo-phenotypes.tsv': table([
        ['gene_symbol', 'hpo_id', 'disease_id'],
        ...diseases.flatMap(([symbol, { mode, features }]) =>
          [INHERITANCE_TERMS[mode], ...features].map((term) => [symbol, term, `DEMO:${symbol}`]),
        ),
      ]),
    },
    gene_rules: {
      'demo-rules.tsv': table([
        ['gene_symbol', 'inheritance', 'pvs1'],
        ...diseases.map(([symbol, { mode }]) => [symbol, mode, symbol === 'DEMO4' ? '' : 'applicable']),
      ]),
    },
  };
}

export function table(rows: Cells[]): string {
  return rows.map((cells) => `${cells.join('\t')}\n`).join('');
}

function gffRows({ symbol, transcript, chrom, strand, start, end, exons, codingParts }: DemoGene): Cells[] {
  const row = (
    type: string,
    span: { start: number; end: number },
    attributes: string,
    phase: string | number = '.',
  ): Cells => [chrom, 'demo', type, span.start, span.end, '.', strand, phase, attributes];
  const gene = `gene_id=${symbol}G;gene_name=${symbol};gene_type=protein_coding`;
  const protein = `protein_id=${symbol}P.1`;
  let coded = 0;
  return [
    row('gene', { start, end }, `ID=${symbol}G;${gene}`),
    row(
      'transcript',
      { start, end },
      `ID=${transcript};Parent=${symbol}G;${gene};transcript_id=${transcript};transcript_type=protein_coding;tag=MANE_Select;${protein}`,
    ),
    ...exons.map((exon) => row('exon', exon, `Parent=${transcript}`)),
    ...codingParts.map((part) => {
      const phase = (3 - (coded % 3)) % 3;
      coded += part.end - part.start + 1;
      return row('CDS', part, `Parent=${transcript};${protein}`, phase);
    }),
  ];
}

function sitesVcf(variants: DemoVariant[], infoOf: (variant: DemoVariant) => string): string {
  const records = variants.map((variant) => [
    variant.chrom,
    variant.pos,
    '.',
    variant.ref,
    variant.alt,
    '.',
    'PASS',
    infoOf(variant),
  ]);
  return table([['##fileformat=VCFv4.2'], FIXED_COLUMNS, ...records]);
}

function frequencyInfo({ af, damage }: DemoVariant): string {
  const groups = GROUPS.map(([name, an, weight]) => ({ name, an, ac: Math.round(af! * weight * an) }));
  const [ac, an] = (['ac', 'an'] as const).map((count) =>
    groups.reduce((sum, group) => sum + group[count], 0),
  );
  return [
    `AC=${ac};AN=${an};nhomalt=${Math.floor((ac * ac) / an / 2)}`,
    ...groups.map((group) => `AC_${group.name}=${group.ac};AN_${group.name}=${group.an}`),
    ...(damage === undefined ? [] : [`revel_max=${damage};sift_max=${Math.max(0, 0.8 - damage).toFixed(2)}`]),
  ].join(';');
}

function assertionInfo({ clinvar, gene }: DemoVariant): string {
  const [significance, reviewStatus] = clinvar!;
  const condition = gene! in DISEASES ? `${gene}-related_demo_disorder` : 'not_specified';
  return `CLNSIG=${significance};CLNREVSTAT=${reviewStatus};CLNDN=${condition};GENEINFO=${gene}:0`;
}

function ontology(): string {
  const terms = [
    ['HP:0000001', 'All'],
    ['HP:0000118', 'Phenotypic abnormality', 'HP:0000001'],
    ['HP:0000005', 'Mode of inheritance', 'HP:0000001'],
    [INHERITANCE_TERMS.AD, 'Autosomal dominant inheritance', 'HP:0000005'],
    [INHERITANCE_TERMS.AR, 'Autosomal recessive inheritance', 'HP:0000005'],
    ...Object.entries(PHENOTYPES).map((term) => [...term, 'HP:0000118']),
  ];
  const stanzas = terms.map(
    ([id, name, parent]) => `[Term]\nid: ${id}\nname: ${name}\n${parent ? `is_a: ${parent}\n` : ''}`,
  );
  return ['format-version: 1.2\ndata-version: demo\n', ...stanzas].join('\n');
}

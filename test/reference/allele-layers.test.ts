import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InfoFields } from '../../genomics/reference/alleles/info-fields.js';
import { alphamissenseLayer } from '../../genomics/reference/layers/alphamissense/index.js';
import { chainLayer } from '../../genomics/reference/layers/chain/index.js';
import { classOf, starsOf } from '../../genomics/reference/layers/clinvar/assertions.js';
import { clinvarLayer } from '../../genomics/reference/layers/clinvar/index.js';
import { dbsnpLayer } from '../../genomics/reference/layers/dbsnp/index.js';
import { gnomadLayer } from '../../genomics/reference/layers/gnomad/index.js';
import { revelLayer } from '../../genomics/reference/layers/revel/index.js';
import { spliceaiLayer } from '../../genomics/reference/layers/spliceai/index.js';
import { toyBundle } from '../support/bundles.js';
import { alleleOf, sitesVcf, TOY_FASTA } from './toy-data.js';

async function install(layer, sources, more = {}) {
  const bundle = await toyBundle({ fasta: TOY_FASTA, [layer.name]: sources, ...more });
  const reader = bundle.layer(layer);
  return {
    bundle,
    reader,
    allele: (text) => alleleOf(bundle, text),
    lookup: (text) => reader.lookup(alleleOf(bundle, text)),
  };
}

test('INFO numbers are read as JavaScript reads them', () => {
  const info = new InfoFields();
  const field = info.field('AF');
  const spellings = fc
    .double({ min: 0, max: 1e7, noNaN: true })
    .chain((value) =>
      fc.constantFrom(
        String(value),
        value.toExponential(5),
        value.toFixed(4),
        value.toExponential(2).toUpperCase(),
        `-${value}`,
        '.',
        'NaN',
      ),
    );
  fc.assert(
    fc.property(spellings, (text) => {
      const bytes = Buffer.from(`AF_x=9;DB;AF=0.5,${text};A=1`);
      info.scan(bytes, 0, bytes.length);
      expect([0, 1, 2].map((index) => info.number(field, index))).toEqual([0.5, Number(text), NaN]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('an INFO value ends at its semicolon, whatever its length and its bytes', () => {
  const info = new InfoFields();
  const fields = ['AF', 'AC_remaining'].map((key) => info.field(key));
  // A colon and `<` differ from a semicolon by one.
  const value = fc.string({ unit: fc.constantFrom(...':<0e,é»'), maxLength: 30 });
  fc.assert(
    fc.property(value, value, value, (first, other, last) => {
      const bytes = Buffer.from(`AF=${first};AN=${other};AC_remaining=${last}\t;;;;;;;;;;;;`);
      info.scan(bytes, 0, bytes.indexOf('\t'));
      expect(fields.map((field) => info.text(field))).toEqual([first, last]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe('gnomad', () => {
  test('tells found, absent and not covered apart, and the earlier source wins', async () => {
    const { bundle, lookup } = await install(gnomadLayer, [
      { text: sitesVcf(['P 29 . C T PASS AF=0.1']), covers: 'chrP\t20\t30\n' },
      {
        text: sitesVcf(['P 29 . C T PASS AF=0.2', 'P 30 . C A PASS AF=0.3', 'P 45 . C A PASS AF=0.4']),
        covers: 'P\t34\t40\n',
      },
    ]);
    expect(['P 29 C T', 'P 30 C A', 'P 45 C A'].map((text) => lookup(text).af)).toEqual([0.1, 0.3, 0.4]);
    expect(['P 21 A T', 'P 29 C G', 'P 35 G T'].map(lookup)).toEqual(['absent', 'absent', 'absent']);
    expect(['P 20 C T', 'P 31 A T', 'P 31 AG A', 'P 45 C T', 'Q 29 C T'].map(lookup)).toEqual(
      Array(5).fill('not_covered'),
    );
    expect(bundle.layer(clinvarLayer)).toBeNull();
  });

  test('covers a short deletion by its position, and a long one only as a whole', async () => {
    const bases = `ACGT${'GATTC'.repeat(12)}AAG`;
    const source = { text: sitesVcf(['L 1 . A T PASS AF=0.1']), covers: 'L\t0\t3\n' };
    const { lookup } = await install(gnomadLayer, source, { fasta: `>L\n${bases}\n` });
    expect(['L 2 CGT C', `L 2 ${bases.slice(1, -1)} C`].map(lookup)).toEqual(['absent', 'not_covered']);
  });

  test('without stated regions, a source says nothing of a contig that it has no record on', async () => {
    const { lookup } = await install(gnomadLayer, sitesVcf(['P 29 . C T PASS AF=0.1']));
    expect([lookup('P 2 C T'), lookup('Q 2 C T')]).toEqual(['absent', 'not_covered']);
    expect(['P 2 C N', 'P 2 C CNT'].map(lookup)).toEqual(['not_covered', 'not_covered']);
  });

  test('an indel without sequence, and a substitution whose parts are all known, are never absent', async () => {
    const records = ['P 29 . C T PASS AF=0.1', 'P 30 . C A PASS AF=0.1', 'G 1 . A T PASS AF=0.1'];
    const { lookup } = await install(gnomadLayer, sitesVcf(records), { fasta: `${TOY_FASTA}>G\nNNNNNN\n` });
    expect(['P 29 CC TA', 'P 29 CC TG', 'G 3 A AT', 'G 3 A T'].map(lookup)).toEqual([
      'not_covered',
      'absent',
      'not_covered',
      'absent',
    ]);
  });

  test('splits, normalises and sorts its records, and counts those that it leaves out', async () => {
    const long = 'ACGTACGTACGTACGTT';
    const { bundle, lookup, reader, allele } = await install(
      gnomadLayer,
      sitesVcf([
        `P 29 rs5 c t,A,C${long},* RF AC=4,0,1,2;AN=10;nhomalt=1,0,0,0`,
        'chrP 25 . G GCAG PASS AC=1;AN=3;AF=0.3333',
        'P 29 . G T PASS AF=1',
        'Z 1 . G T PASS AF=1',
        'P 99 . G T PASS AF=1',
      ]),
    );
    expect(lookup('P 29 C T')).toMatchObject({
      af: 0.4,
      ac: 4,
      an: 10,
      homozygotes: 1,
      filters: ['RF'],
      highestGroup: null,
      faf95: null,
    });
    expect(lookup('P 29 C A')).toMatchObject({ af: 0, ac: 0 });
    expect(lookup(`P 29 C C${long}`).ac).toBe(1);
    expect(lookup(`P 29 C C${long}T`)).toBe('absent');
    expect(lookup('P 16 A ACAG')).toMatchObject({ af: 0.3333, ac: 1, homozygotes: null, filters: [] });
    expect(reader.byRsid('rs5')).toEqual(['P 29 C T', 'P 29 C A', `P 29 C C${long}`].map(allele));
    expect(bundle.describe().layers.gnomad.sources[0]).toMatchObject({
      records: 4,
      skipped: { not_a_small_variant: 1, ref_mismatch: 1, unknown_contig: 1, outside_contig: 1 },
    });
  });

  test('keeps counts exactly, whether or not they agree with AF', async () => {
    const counts = fc.sample(fc.tuple(fc.nat(999_999), fc.nat(2_000_000), fc.nat(2_000_000)), {
      seed: 1,
      numRuns: 300,
    });
    const records = counts.map(
      ([af, ac, an], at) => `N ${at + 1} . A T PASS AF=${af / 1e6};AC=${ac};AN=${an}`,
    );
    const { lookup } = await install(gnomadLayer, sitesVcf(records), { fasta: `>N\n${'A'.repeat(300)}` });
    counts.forEach(([af, ac, an], at) =>
      expect(lookup(`N ${at + 1} A T`)).toMatchObject({ af: af / 1e6, ac, an }),
    );
  });

  test("the highest group is gnomAD's own, or else the highest that is not bottlenecked", async () => {
    const { lookup } = await install(
      gnomadLayer,
      sitesVcf([
        'P 28 . G A PASS AF=0.1;grpmax=eas;AF_grpmax=0.25',
        'P 29 . C T PASS AC=9;AN=300;AC_fin=6;AN_fin=100;AC_afr=2;AN_afr=100;AC_nfe=1;AN_nfe=100;faf95_afr=0.003;faf95_nfe=0.001;faf95=0.02',
      ]),
    );
    expect(lookup('P 28 G A').highestGroup).toEqual({
      name: 'eas',
      af: 0.25,
      ac: null,
      an: null,
      homozygotes: null,
    });
    expect(lookup('P 29 C T')).toMatchObject({
      highestGroup: { name: 'afr', af: 0.02, ac: 2, an: 100 },
      faf95: 0.003,
    });
    expect(lookup('P 29 C T').groups.map(({ name }) => name)).toEqual(['afr', 'fin', 'nfe']);
  });

  test.each([
    [sitesVcf(['P 29 . C T PASS DP=4']), /has no AF, AC or AF_joint/],
    ['P\t29\tC\tT\n', /no #CHROM line/],
    [`${sitesVcf(['P 29 . C T PASS AF=0.1'])}P\t30\t.\tC`, /line 4 is no VCF record/],
    [sitesVcf(Array(25).fill('P 29 . A T PASS AF=0.1')), /25 of 25 REF alleles .* differ/],
  ])('refuses a file that is not what it should be (%#)', async (text, message) => {
    await expect(install(gnomadLayer, text)).rejects.toThrow(message);
  });
});

describe('clinvar', () => {
  test.each([
    ['Pathogenic/Likely_pathogenic', 'pathogenic_or_likely'],
    ['Pathogenic|risk_factor', 'pathogenic'],
    ['Likely_pathogenic,_drug_response', 'likely_pathogenic'],
    ['Pathogenic/Pathogenic,_low_penetrance', 'pathogenic'],
    ['Pathogenic,_low_penetrance', 'other'],
    ['Conflicting_classifications_of_pathogenicity|other', 'conflicting'],
    ['Conflicting_interpretations_of_pathogenicity,_risk_factor', 'conflicting'],
    ['Uncertain_significance|Pathogenic/Likely_pathogenic', 'conflicting'],
    ['Uncertain_significance/Uncertain_risk_allele', 'uncertain'],
    ['Benign/Likely_benign', 'benign_or_likely'],
    ['not_provided', 'other'],
  ])('%s is %s', (significance, expected) => expect(classOf(significance)).toBe(expected));

  test.each([
    ['practice_guideline', 4],
    ['reviewed_by_expert_panel', 3],
    ['criteria_provided,_multiple_submitters,_no_conflicts', 2],
    ['criteria_provided,_conflicting_classifications', 1],
    ['criteria_provided,_single_submitter', 1],
    ['no_assertion_criteria_provided', 0],
  ])('%s has %i stars', (status, stars) => expect(starsOf(status)).toBe(stars));

  test('keeps commas, conflicts, conditions and somatic assertions, and finds records by place and rsID', async () => {
    const { lookup, reader, allele, bundle } = await install(
      clinvarLayer,
      sitesVcf(
        [
          'P 29 11 C T . CLNSIG=Conflicting_classifications_of_pathogenicity;CLNSIGCONF=Pathogenic,_low_penetrance(3)|Uncertain_significance(1);' +
            'CLNREVSTAT=criteria_provided,_conflicting_classifications;CLNDN=Toy_disease,_type_1|not_provided;CLNDISDB=MONDO:MONDO:1,OMIM:2|.;' +
            'GENEINFO=TOY:1|TOY-AS1:2;MC=SO:0001583|missense_variant,SO:0001627|intron_variant;RS=7|8',
          'P 30 12 C A . SCI=Tier_I_-_Strong;SCIREVSTAT=criteria_provided,_multiple_submitters;SCIDN=Melanoma;CLNSIGINCL=9:Pathogenic',
          'P 25 13 G GCAG . CLNSIG=Benign;CLNREVSTAT=no_assertion_criteria_provided',
          'P 16 14 A ACAG . CLNSIG=Pathogenic;CLNREVSTAT=reviewed_by_expert_panel',
        ],
        ['##fileDate=2025-01-05'],
      ),
    );
    expect(lookup('P 29 C T')).toMatchObject({
      variationId: 11,
      classification: 'conflicting',
      stars: 1,
      reviewStatus: 'criteria provided, conflicting classifications',
      conflicts: [
        { significance: 'Pathogenic,_low_penetrance', submissions: 3 },
        { significance: 'Uncertain_significance', submissions: 1 },
      ],
      conditions: [
        { name: 'Toy disease, type 1', ids: ['MONDO:1', 'OMIM:2'] },
        { name: 'not provided', ids: [] },
      ],
      genes: ['TOY', 'TOY-AS1'],
      molecularConsequences: ['missense_variant', 'intron_variant'],
      oncogenicity: null,
      release: '2025-01-05',
    });
    expect(lookup('P 30 C A')).toMatchObject({
      significance: null,
      stars: 0,
      somaticImpact: { significance: 'Tier_I_-_Strong', stars: 2, conditions: [{ name: 'Melanoma' }] },
    });
    const inRange = reader.inRange(bundle.genome.contig('P'), 16, 29);
    expect(inRange.map((record) => [record.variationId, record.allele])).toEqual([
      [14, allele('P 16 A ACAG')],
      [11, allele('P 29 C T')],
    ]);
    expect([reader.byRsid('rs8'), reader.byRsid('rs9')]).toEqual([[allele('P 29 C T')], []]);
  });
});

test('dbsnp maps alleles to rsIDs and back', async () => {
  const { lookup, reader, allele } = await install(
    dbsnpLayer,
    sitesVcf(['P 29 rs2000000001;rs3 C T,A . .', 'P 22 rs4 GCAG G . .', 'P 28 . G A . .']),
  );
  expect(lookup('P 29 C A').rsids).toEqual(['rs3', 'rs2000000001']);
  expect(lookup('P 28 G A')).toBe('absent');
  expect(reader.byRsid('rs2000000001')).toEqual([allele('P 29 C T'), allele('P 29 C A')]);
  expect(reader.byRsid('rs4')).toEqual([allele('P 16 ACAG A')]);
});

test("predictors give an allele its highest score, and REVEL uses the bundle's assembly", async () => {
  const { bundle, allele } = await install(
    revelLayer,
    'chr,hg19_pos,grch38_pos,ref,alt,REVEL\nP,29,30,C,T,0.2\nP,29,30,C,T,0.75\nP,28,.,G,A,0.9\n',
    {
      alphamissense:
        '#CHROM\tPOS\tREF\tALT\tprotein_variant\tam_pathogenicity\nP\t29\tC\tT\tP7S\t0.9123\nP\t29\tC\tT\tP3S\t0.1\n',
      spliceai: sitesVcf([
        'P 29 . C T,A . SpliceAI=T|ONE|0.01|0.00|0.20|0.00|1|2|3|4,T|TWO|0.00|0.83|0.00|0.10|1|2|3|4,A|ONE|.|.|.|.|.|.|.|.',
      ]),
    },
  );
  const lookup = (layer, text) => bundle.layer(layer).lookup(allele(text));
  expect([lookup(revelLayer, 'P 30 C T'), lookup(revelLayer, 'P 29 C T')]).toEqual([
    { score: 0.75 },
    'absent',
  ]);
  expect(lookup(alphamissenseLayer, 'P 29 C T')).toMatchObject({ score: 0.9123, proteinChange: 'P7S' });
  expect(lookup(spliceaiLayer, 'P 29 C T')).toEqual({
    score: 0.83,
    gene: 'TWO',
    acceptorGain: 0,
    acceptorLoss: 0.83,
    donorGain: 0,
    donorLoss: 0.1,
  });
  expect(lookup(spliceaiLayer, 'P 29 C A')).toBe('absent');
});

test('a chain lifts along either strand, and not across a gap or onto other bases', async () => {
  const chains =
    'chain 1 old 200 + 100 145 P 53 + 0 50 1\n20 0 5\n25\n\nchain 1 flipped 53 + 0 53 Q 53 - 0 53 2\n53\n';
  const { reader, allele, bundle } = await install(
    chainLayer,
    chains + chains.replaceAll(' old ', ' chrold '),
  );
  const lift = (chrom, pos, ref, alt) => reader.lift({ chrom, pos, ref, alt });
  expect(lift('old', 124, 'C', 'T')).toEqual(allele('P 29 C T'));
  expect(lift('flipped', 25, 'G', 'A')).toEqual(allele('Q 29 C T'));
  expect(lift('flipped', 28, 'ACTG', 'A')).toEqual(allele('Q 16 ACAG A'));
  expect([lift('old', 120, 'CT', 'C'), lift('old', 124, 'G', 'T'), lift('old', 100, 'G', 'T')]).toEqual([
    null,
    null,
    null,
  ]);
  const contig = bundle.genome.contig('P');
  expect(
    [
      [2, 20],
      [2, 26],
      [22, 23],
    ].map((span) => reader.isUnbroken(contig, ...span)),
  ).toEqual([true, false, false]);
});

import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { biomarkerSchema, readBiomarkers } from '../../genomics/classification/amp/biomarkers.js';
import { DIAGNOSTIC_MARKERS } from '../../genomics/classification/amp/diagnostic-markers.js';
import { combine } from '../../genomics/classification/combine.js';
import { granthamDistance } from '../../genomics/classification/oncogenicity/grantham.js';
import { civicLayer } from '../../genomics/reference/layers/civic/index.js';
import { classify, clinvar, codon, edit, GENOME, gnomad, mirrored, table } from '../classification/toy.js';
import { toyBundle } from '../support/bundles.js';
import { amp, amplification, deletion, fusion } from './support.js';

const HEADER = 'gene,alteration,tumour_type,significance,therapy,level,citation';
const hotspot = (residue, tumorCount, variantAminoAcid) => ({
  hugoSymbol: 'TOY',
  residue,
  tumorCount,
  variantAminoAcid,
});
const own = (...rows) => ({
  laboratory: { biomarkers: readBiomarkers([HEADER, ...rows].join('\n')), markersApproved: false },
});

let bundle;
beforeAll(async () => {
  bundle = await toyBundle({
    ...GENOME,
    cancer_genes: table(
      ...['TOY LoF', 'TOY LoF', 'YOT Act', 'YOT Act'].map((row) => ({
        SYMBOL: row.split(' ')[0],
        ROLE: row.split(' ')[1],
      })),
    ),
    hotspots: JSON.stringify([
      hotspot('W36', 80, { R: 60, G: 3 }),
      hotspot('W43', 20, { R: 15 }),
      hotspot('30-35', 9, { del: 9 }),
    ]),
    gnomad: gnomad([codon(57, 'CGG'), 0.2], [codon(71, 'CGG'), 0.02]),
    clinvar: clinvar([codon(78, 'CGG'), 'Pathogenic']),
  });
});

describe('oncogenicity', () => {
  const metOf = ({ criteria }) => criteria.filter(({ state }) => state === 'met').map(({ code }) => code);

  it.each([
    ['a null variant of a suppressor', codon(28, 'TAG'), 'Likely Oncogenic', 9, ['OVS1', 'OP4']],
    ['the same in an oncogene', mirrored(codon(28, 'TAG')), 'Uncertain Significance (VUS)', 0, []],
    ['a major hotspot', codon(36, 'CGG'), 'Uncertain Significance (VUS)', 5, ['OS3', 'OP4']],
    [
      'a rarer, more radical change there',
      codon(36, 'GGG'),
      'Uncertain Significance (VUS)',
      4,
      ['OM4', 'OP3', 'OP4'],
    ],
    ['a minor hotspot', codon(43, 'CGG'), 'Uncertain Significance (VUS)', 3, ['OM3', 'OP4']],
    [
      'another spelling of a pathogenic change',
      codon(78, 'AGG'),
      'Uncertain Significance (VUS)',
      5,
      ['OS1', 'OP4'],
    ],
    ['an in-frame deletion', edit(250, 6, ''), 'Uncertain Significance (VUS)', 3, ['OM2', 'OP4']],
    ['a common polymorphism', codon(57, 'CGG'), 'Benign', -8, ['SBVS1']],
    ['a less common one', codon(71, 'CGG'), 'Likely Benign', -4, ['SBS1']],
    ['a deleted suppressor', deletion('TOY'), 'Likely Oncogenic', 8, ['OVS1']],
  ])('%s', (_, variant, classification, points, codes) => {
    const { oncogenicity } = amp(bundle, variant);
    expect([oncogenicity.classification, oncogenicity.points, metOf(oncogenicity)]).toEqual([
      classification,
      points,
      codes,
    ]);
  });

  it('is not given for what the procedure does not cover', () => {
    expect(
      [amplification('YOT'), fusion('TOY::YOT')].map((variant) => amp(bundle, variant).oncogenicity),
    ).toEqual([null, null]);
  });

  it("follows a reviewer, as the tier then does, and returns to the rules' answer", () => {
    const stored = JSON.parse(JSON.stringify(amp(bundle, edit(250, 6, ''))));
    const reviewed = combine(stored, {
      changes: [{ code: 'OS2', state: 'met', reason: 'It transforms cells.' }],
    });
    expect([stored.classification, reviewed.classification]).toEqual(['Tier III', 'Tier II']);
    expect(reviewed.oncogenicity).toMatchObject({ classification: 'Likely Oncogenic', points: 7 });
    expect(combine(reviewed, { changes: [] })).toEqual(stored);
  });

  it('drops a rule that may not count beside what a reviewer added', () => {
    const { oncogenicity } = combine(amp(bundle, codon(43, 'CGG')), {
      changes: [{ code: 'OM1', state: 'met', reason: 'The active site.' }],
    });
    expect(metOf(oncogenicity)).toEqual(['OM1', 'OP4']);
  });

  it("computes Grantham's published distances", () => {
    expect(['LI', 'CW', 'RH', 'GV'].map(([one, other]) => granthamDistance(one, other))).toEqual([
      5,
      expect.closeTo(215, -0.5),
      29,
      109,
    ]);
  });
});

describe("a laboratory's biomarkers", () => {
  const TABLE = own(
    'TOY,W36R or W43,melanoma,sensitive,Toymab + Toyinib,A,Board 1',
    'YOT,Amplification,melanoma,poor outcome,,B,Board 2',
    'YOT,v::YOT,melanoma,resistant,Toyinib,C,Board 3',
    'TOY,Loss-of-function,melanoma,diagnostic,,A,Board 4',
    'TOY,Exon 3 Skipping,melanoma,sensitive,Skipinib,A,Board 5',
    'YOT,Exon 3 Skipping,melanoma,sensitive,Skipinib,A,Board 6',
  );
  const citations = (variant) =>
    amp(bundle, variant, 'melanoma', TABLE).findings.map(({ citation }) => citation);

  it('give their level in their tumour type, and less elsewhere', () => {
    expect(amp(bundle, codon(43, 'TGC'), 'skin melanoma', TABLE)).toMatchObject({
      level: 'A',
      findings: [{ therapies: ['Toyinib + Toymab'] }],
    });
    expect(amp(bundle, codon(43, 'TGC'), 'glioblastoma', TABLE).level).toBe('C');
  });

  it('match copy-number changes and fusions', () => {
    const variants = [amplification('yot'), fusion('TOY::YOT'), fusion('YOT::TOY'), deletion('TOY')];
    expect(variants.map(citations)).toEqual([['Board 2'], ['Board 3'], [], ['Board 4']]);
  });

  it.each([
    ["the exon's last base", edit(190, 1, 'C'), true],
    ['+3', edit(190, 1, 'T', 3), true],
    ['+4', edit(190, 1, 'T', 4), false],
    ['a deletion in the pyrimidine tract', edit(161, 9, '', -14), true],
    ['a substitution there', edit(161, 1, 'G', -10), false],
  ])('take %s as exon skipping on both strands: %s', (_, variant, skips) => {
    expect([
      citations(variant).includes('Board 5'),
      citations(mirrored(variant)).includes('Board 6'),
    ]).toEqual([skips, skips]);
  });

  it('are read as a spreadsheet saves them', () => {
    const saved =
      'Our biomarkers;;\r\n\r\nLevel;Gene;Alteration;Tumor type;Significance;Therapy;Citation\r\na;toy;p.W36R;melanoma;Sensitive;Toyinib;"Board; 1"\r\n;;;;;;\r\n';
    expect(readBiomarkers(saved)).toEqual([
      {
        gene: 'TOY',
        alteration: 'p.W36R',
        tumour_type: 'melanoma',
        significance: 'sensitive',
        therapy: 'Toyinib',
        level: 'A',
        citation: 'Board; 1',
      },
    ]);
  });

  it.each([
    ['TOY,overexpressed,melanoma,sensitive,Toyinib,A,x', /line 2, alteration: is not understood/],
    ['TOY,W36R,melanoma,sensitive,,A,x', /line 2, therapy/],
    ['TOY,W36R,melanoma,sensitive,Toyinib,1,x', /line 2, level/],
    ['TOY,W36R,melanoma,sensitive,Toyinib,A,Board, 2030', /more cells/],
    ['TOY,Exon 1-999999999 Mutation,melanoma,diagnostic,,A,x', /alteration/],
  ])('refuse %s', (row, message) => expect(() => own(row)).toThrow(message));

  it('never fail in another way than by a problem', () => {
    const cell = fc.oneof(
      fc.string(),
      fc.constantFrom('TOY', 'W36R', 'A', 'sensitive', 'Exon 2 Deletion', 'v::TOY'),
    );
    const reads = (cells) => {
      try {
        return own(cells.join(',')).laboratory.biomarkers.length <= 1;
      } catch (error) {
        return error.code === 'invalid_file';
      }
    };
    fc.assert(fc.property(fc.array(cell, { maxLength: 8 }), reads), { seed: 15 });
  });
});

describe('diagnostic markers', () => {
  it('are all in words that the rules understand', () => {
    expect(DIAGNOSTIC_MARKERS.filter((marker) => !biomarkerSchema.safeParse(marker).success)).toEqual([]);
  });

  it('say that they are model-labelled until the laboratory approves them', async () => {
    const named = await toyBundle({ ...GENOME, transcripts: GENOME.transcripts.replaceAll('YOT', 'MDM2') });
    const classified = (markersApproved) =>
      amp(named, amplification('MDM2'), 'dedifferentiated liposarcoma', {
        laboratory: { biomarkers: [], markersApproved },
      });
    expect(classified(false)).toMatchObject({
      classification: 'Tier I',
      codes: expect.arrayContaining(['model_labelled_marker']),
    });
    expect(classified(true).codes).not.toContain('model_labelled_marker');
  });
});

describe('alterations by name', () => {
  it('are refused for an unknown gene, and by the germline rules', () => {
    expect(() => amp(bundle, amplification('NONESUCH'))).toThrow(/knows a gene NONESUCH/);
    expect(() => amp(bundle, fusion('TOY::toy'))).toThrow(/two different genes/);
    expect(() => classify(bundle, amplification('TOY'))).toThrow(/only by amp/);
  });

  it("match the fusions of CIViC's newer layout", async () => {
    const dated = (...rows) =>
      table(...rows.map((row) => ({ ...row, last_review_date: '2030-01-02 10:00:00 UTC' })));
    const statement = {
      evidence_type: 'Predictive',
      evidence_direction: 'Supports',
      significance: 'Sensitivity/Response',
    };
    const newer = await toyBundle({
      ...GENOME,
      civic: [
        {
          name: 'nightly-Evidence.tsv',
          text: dated({
            ...statement,
            molecular_profile_id: 1,
            evidence_id: 1,
            disease: 'Melanoma',
            therapies: 'Toyinib',
            evidence_level: 'A',
          }),
        },
        dated({ name: 'v::YOT Fusion', molecular_profile_id: 1, variant_ids: 7 }),
        dated({ variant_id: 7, gene: '', feature_name: 'v::YOT', variant: 'Fusion', variant_types: '' }),
      ],
    });
    expect(amp(newer, fusion('TOY::YOT'), 'melanoma')).toMatchObject({
      classification: 'Tier I',
      variant_info: { gene: 'YOT' },
    });
    expect(newer.release(civicLayer.name)).toContain('nightly 2030-01-02');
  });
});

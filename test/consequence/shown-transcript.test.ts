import { expect, it } from 'vitest';
import { PLUS, toyAnnotator } from './toy.js';

const CONTIGS = { P: PLUS + 'ACGGTCATTC'.repeat(20) };
const MANE = 'tag=MANE_Select';
const coding = { id: 'coding', gene: 'A', exons: [[1, 53]], cds: [11, 43] };
/** Has base 28 deep in an intron. */
const skipping = {
  id: 'skipping',
  gene: 'A',
  exons: [
    [1, 5],
    [100, 160],
  ],
  cds: [101, 130],
  more: MANE,
};

async function shown(transcripts, record, options = {}) {
  const { annotate } = await toyAnnotator(CONTIGS, transcripts, { options });
  const annotation = annotate(record);
  expect(annotation.consequences).toHaveLength(transcripts.length);
  return annotation.shown.transcript.id;
}

it('shows the stop, not a canonical non-coding isoform or a neighbouring gene', async () => {
  const others = [
    { id: 'canonical', gene: 'A', exons: [[1, 9]], more: 'tag=Ensembl_canonical' },
    { id: 'neighbour', gene: 'B', exons: [[45, 53]], cds: [45, 53], more: MANE },
  ];
  expect(await shown([...others, coding], 'P 28 G A')).toBe('coding');
});

it('shows MANE Select where the impact is the same', async () => {
  expect(await shown([coding, { ...coding, id: 'mane', more: MANE }], 'P 28 G A')).toBe('mane');
  expect(await shown([coding, skipping], 'P 47 C A')).toBe('skipping');
});

it('leaves MANE Select for a sound isoform with a higher impact, but not for a doubtful one', async () => {
  expect(await shown([skipping, coding], 'P 28 G A')).toBe('coding');
  expect(await shown([skipping, { ...coding, more: 'tag=cds_end_NF' }], 'P 28 G A')).toBe('skipping');
});

it('shows a small RNA gene inside another gene’s intron, but not a long one', async () => {
  const rna = (type) => ({ id: 'rna', gene: 'B', exons: [[20, 60]], more: `transcript_type=${type}` });
  expect(await shown([skipping, rna('snRNA')], 'P 28 G A')).toBe('rna');
  expect(await shown([skipping, rna('lncRNA')], 'P 28 G A')).toBe('skipping');
});

it('shows a pinned transcript for its gene only', async () => {
  const options = { pinnedTranscripts: ['skipping.7'] };
  expect(await shown([coding, skipping], 'P 28 G A', options)).toBe('skipping');
  expect(await shown([{ ...coding, gene: 'B' }, skipping], 'P 28 G A', options)).toBe('coding');
});

it('warns of a pin that the bundle lacks', async () => {
  const { annotator } = await toyAnnotator(CONTIGS, [coding], { options: { pinnedTranscripts: ['NM_404'] } });
  expect(annotator.warnings).toMatchObject([{ code: 'pinned_transcript_missing', message: /NM_404/ }]);
});

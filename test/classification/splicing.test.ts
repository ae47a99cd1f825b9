import { readdirSync, readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { pack } from 'tar-stream';
import { beforeAll, expect, it } from 'vitest';
import { AlleleAnnotator } from '../../genomics/annotation/annotator.js';
import { toyBundle } from '../support/bundles.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { classify, codon, edit, GENOME, mirrored, rules } from './toy.js';

describeWithData('MaxEntScan', () => {
  const folder = sharedData('knowledge/maxentscan');
  let bundle;
  beforeAll(async () => {
    const archive = pack();
    for (const name of readdirSync(folder))
      archive.entry({ name: `fordownload/splicemodels/${name}` }, readFileSync(`${folder}/${name}`));
    archive.entry({ name: 'fordownload/score5.pl' }, 'print');
    archive.finalize();
    const maxentscan = { name: 'fordownload.tar.gz', text: gzipSync(await buffer(archive)) };
    bundle = await toyBundle({ ...GENOME, maxentscan, gene_rules: rules({ pvs1: 'applicable' }) });
  });
  const described = (variant) =>
    classify(bundle, variant).evidence.find(({ id }) => id === 'maxentscan')?.summary;

  it("gives the published score of the authors' example donor", () => {
    expect(described(edit(300, 9, 'CAGGTAAGT'))).toContain('a new site of 10.86 bits');
  });

  it.each([
    ['a weakened donor', edit(190, 1, 'A', 5), ['supporting', 'not_met', 'not_met']],
    ['a silent change inside an exon', codon(31, 'CGC'), ['not_met', 'supporting', 'supporting']],
    ['a deep intronic change', edit(60, 1, 'C', 28), ['not_met', 'supporting', 'supporting']],
  ])('gives PP3, BP4 and BP7 for %s', (_, variant, expected) => {
    expect(['PP3', 'BP4', 'BP7'].map(classify(bundle, variant).of)).toEqual(expected);
  });

  it('scores any small change alike on both strands', () => {
    const annotator = new AlleleAnnotator(bundle, { scores: true });
    const scoreOf = ({ chrom, pos, ref, alt }) =>
      annotator.annotate(chrom, pos, ref, alt).scores?.maxentscan?.score;
    const bases = fc.string({ unit: fc.constantFrom(...'ACGT'), minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(
        fc.constantFrom(160, 161, 190, 191),
        fc.integer({ min: -30, max: 30 }),
        bases,
        (position, offset, inserted) => {
          const variant = edit(position, inserted.length, inserted, offset);
          expect(scoreOf(mirrored(variant))).toBe(scoreOf(variant));
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });

  it('refuses a set of tables that is not whole', async () => {
    await expect(toyBundle({ ...GENOME, maxentscan: { path: `${folder}/me2x5` } })).rejects.toThrow(
      'needs the table splice5sequences',
    );
  });
});

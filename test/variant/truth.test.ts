import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { scoreNames } from '../../bench/names/score.js';
import { attempt } from '../../genomics/variant/candidates.js';
import { parseHgvs } from '../../genomics/variant/hgvs/parse.js';
import { sharedBundle } from '../support/bundles.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { outcome } from './toy.js';

/** Most rows of the grammar test a part of a name. These make a whole name of that part. */
const WHOLE_NAMES = [
  [/_variant$/, (text) => text],
  [/^._typed_posedit$/, (text) => `NM_1.1:${text}`],
  [/^(.)_posedit(_special)?$/, (text, system) => `NM_1.1:${system}.${text}`],
  [/^(?:def_|uncertain_)?([cgmnr])_(pos|interval)$/, (text, system) => `NM_1.1:${system}.${text}del`],
  [/^dna_(con|copy|del|delins|dup|edit|edit_mu|ident|ins|inv|subst)$/, (text) => `NM_1.1:c.1_2${text}`],
  [/^rna_(con|del|delins|dup|edit|edit_mu|ins|inv|subst)$/, (text) => `NM_1.1:r.1_2${text}`],
  [/^pro_(del|dup|edit|edit_mu|ext|fs|ins|subst)$/, (text) => `NP_1.1:p.Ala1${text}`],
];

describeWithData('public truth sets of names', () => {
  it('agrees with the grammar', () => {
    const rows = readFileSync(sharedData('truth/hgvs/grammar.tsv'), 'utf8').trim().split('\n');
    const cases = rows.flatMap((row) => {
      const [, rule, text, valid] = row.split('\t');
      const [pattern, complete] = WHOLE_NAMES.find(([rules]) => rules.test(rule)) ?? [];
      // A range is no single position, but it does make a valid name.
      if (!pattern || (rule.endsWith('_pos') && text.includes('_'))) return [];
      return [{ name: complete(text, pattern.exec(rule)[1]), valid: valid === 'true' }];
    });
    expect(cases.length).toBeGreaterThan(250);
    expect(
      cases.filter(({ name, valid }) => attempt(() => parseHgvs(name)).length !== Number(valid)),
    ).toEqual([]);
  });

  // The GRCh37 models come without alignments, so names on the few transcripts that need one are refused.
  it.each([
    ['GRCh38', 0.995],
    ['GRCh37', 0.985],
  ])('resolves names on %s, and none wrongly in silence', async (assembly, share) => {
    const scored = scoreNames(await sharedBundle(assembly), sharedData('truth/hgvs'));
    const installed = scored.filter(({ group }) => group === 'installed');
    expect(installed.length).toBeGreaterThan(5000);
    expect(installed.filter((name) => name.outcome === 'right').length / installed.length).toBeGreaterThan(
      share,
    );
    expect(scored.filter((name) => name.outcome === 'wrong_in_silence')).toEqual([]);
  });

  it('resolves well-known variants', async () => {
    const bundle = await sharedBundle('GRCh38');
    expect(outcome(bundle, 'BRCA1:c.5266dupC').allele).toBe('chr17 43057062 T TG');
    expect(outcome(bundle, 'BRAF V600E').candidates).toContain('chr7 140753336 A T');
    expect(outcome(bundle, 'NC_000007.13:g.140453136A>T')).toMatchObject({
      code: 'assembly_mismatch',
      candidates: ['chr7 140753336 A T'],
    });
  });
});

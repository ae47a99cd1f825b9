import { beforeAll, expect, it } from 'vitest';
import { jointEffects, sharesCodon } from '../../genomics/annotation/codon-neighbours.js';
import { PLUS, toyAnnotator } from './toy.js';

let annotate;
beforeAll(async () => {
  const split = `${PLUS.slice(0, 29)}GT${'C'.repeat(40)}AG${PLUS.slice(29)}`;
  ({ annotate } = await toyAnnotator({ P: PLUS, S: split }, [
    { id: 'whole', exons: [[1, 53]], cds: [11, 43] },
    {
      id: 'split',
      contig: 'S',
      exons: [
        [1, 29],
        [74, 97],
      ],
      cds: [11, 87],
    },
  ]));
});

/** Each call is `[record, gt, phaseSet]`. */
function effects(...calls) {
  const given = calls.map(([record, gt, phaseSet = null]) => ({
    annotation: annotate(record),
    altIndex: 0,
    gt,
    phaseSet,
  }));
  return jointEffects(given).map((effect) => effect && `${effect.phase} ${effect.terms} ${effect.hgvsp}`);
}

it.each([
  ['0|1', '0|1', '29', 'cis stop_gained p.Pro7Ter'],
  ['0/1', '1/1', null, 'cis stop_gained p.Pro7Ter'],
  ['1', '1', null, 'cis stop_gained p.Pro7Ter'],
  ['0/1', '0/1', null, 'unknown stop_gained p.Pro7Ter'],
  ['0|1', '1|0', '5', 'unknown stop_gained p.Pro7Ter'],
  ['0|1', '1|0', '29', null],
  ['0|1', '0|0', '29', null],
  ['0|1', './.', null, null],
])('reads %s with %s in phase set %s as %s', (first, second, phaseSet, expected) => {
  expect(effects(['P 29 C T', first, '29'], ['P 30 C A', second, phaseSet])).toEqual([expected, expected]);
});

it('joins three bases, and a codon that an intron splits', () => {
  const three = effects(['P 29 C T', '1|0'], ['P 30 C A', '1|0'], ['P 31 A T', '1|0']);
  expect(three).toEqual(Array(3).fill('cis missense_variant p.Pro7Tyr'));
  expect(effects(['S 29 C T', '1|0'], ['S 74 C A', '1|0'])[0]).toBe('cis stop_gained p.Pro7Ter');
});

it('leaves alone other codons, and other alleles of the same base', () => {
  expect(sharesCodon(annotate('P 28 G A'), annotate('P 29 C T'))).toBe(false);
  expect(sharesCodon(annotate('P 29 C A'), annotate('P 29 C T'))).toBe(false);
  expect(sharesCodon(annotate('P 31 A G'), annotate('P 29 C T'))).toBe(true);
  expect(effects(['P 28 G A', '1/1'], ['P 29 C T', '1/1'])).toEqual([null, null]);
});

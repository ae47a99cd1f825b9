import { expect, it } from 'vitest';
import { judgeTherapies } from '../../genomics/classification/amp/therapies.js';

/** From claims such as `+A` (sensitive at level A) or `-C`; `!` marks a clinical study in this tumour type. */
function variant(name, claims, { drug = 'Toyinib', classification = 'Tier I', struck = '' } = {}) {
  const findings = claims.split(' ').map(([sign, level, clinical]) => ({
    kind: sign === '+' ? 'therapy' : 'resistance',
    therapies: [drug],
    level,
    in_tumour_type: level < 'C' || clinical === '!',
    civic_level: clinical ? 'B' : level === 'D' ? 'D' : 'A',
    citation: `${name} ${sign}${level}`,
  }));
  const criteria = [...'ABCD'].map((level) => ({
    code: `LEVEL_${level}`,
    state: level === struck ? 'not_met' : 'met',
  }));
  return { name, result: { classification, criteria, findings } };
}

it.each([
  ['+A', '-A', 'resistant', 'A', ['two']],
  ['+A', '-B', 'resistant', 'B', ['two']],
  ['+A', '-C', 'sensitive', 'A', ['one']],
  ['+A', '-D', 'sensitive', 'A', ['one']],
  ['+A', '-C!', 'conflicting', 'A', ['one', 'two']],
  ['+C', '-C', 'conflicting', 'C', ['one', 'two']],
  ['+D', '-C', 'conflicting', 'C', ['two', 'one']],
  ['+A', '+A -B', 'sensitive', 'A', ['one', 'two']],
])('weighs %s of one variant against %s of another: %s', (one, two, effect, level, variants) => {
  const [therapy, ...others] = judgeTherapies([variant('one', one), variant('two', two)]);
  expect(therapy).toMatchObject({ effect, level, variants, note: expect.stringContaining('two') });
  expect([therapy.contrary.length, others]).toEqual([1, []]);
});

it('lets the better evidence decide within one variant', () => {
  const effectOf = (claims) => judgeTherapies([variant('one', claims)])[0].effect;
  expect(['+A -D', '+D -C', '+B -B'].map(effectOf)).toEqual(['sensitive', 'resistant', 'conflicting']);
});

it('marks a combination of which another variant resists a drug', () => {
  const combination = variant('one', '+A', { drug: 'Toyinib + Toymab' });
  expect(judgeTherapies([combination, variant('two', '-A')]).map(({ effect }) => effect)).toEqual([
    'resistant',
    'conflicting',
  ]);
  expect(judgeTherapies([combination, variant('one', '-A')]).map(({ effect }) => effect)).toEqual([
    'sensitive',
    'resistant',
  ]);
});

it('takes nothing from a harmless variant, or from a level that a reviewer struck out', () => {
  expect(
    judgeTherapies([
      variant('one', '+C', { classification: 'Tier IV' }),
      variant('two', '+A', { struck: 'A' }),
    ]),
  ).toEqual([]);
});

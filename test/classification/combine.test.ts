import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  ACMG_CLASSES,
  ACMG_CODES,
  STRENGTHS,
  VUS,
  defaultStrength,
  isBenignCode,
} from '../../genomics/classification/codes.js';
import { combine } from '../../genomics/classification/combine.js';

/** A judgement from labels such as `PM2` or `PS2:very_strong`. */
function judgement(labels, { expert = null, notMet = [] } = {}) {
  const strengths = new Map(
    labels
      .map((label) => label.split(':'))
      .map(([code, strength]) => [code, strength ?? defaultStrength(code)]),
  );
  return {
    format_version: 1,
    classification_type: 'acmg',
    variant_info: { chrom: 'P', pos: 1, ref: 'A', alt: 'C', gene: 'TOY', hgvsc: null, hgvsp: null },
    condition: null,
    evidence: [{ id: 'clinvar:1' }],
    warnings: [],
    expert_verdict: expert && { classification: expert, evidence_id: 'clinvar:1' },
    criteria: ACMG_CODES.map((code) => ({
      code,
      state: strengths.has(code) ? 'met' : notMet.includes(code) ? 'not_met' : 'not_assessed',
      strength: strengths.get(code) ?? null,
      source: 'rule',
      reason: 'Because.',
      evidence_ids: [],
    })),
  };
}

const propose = (code, strength?) => ({ code, strength, reason: 'The text says so.', evidence_ids: [] });
const change = (code, state, strength?) => ({ code, state, strength, reason: 'Reviewed.' });
const rank = (result) => ACMG_CLASSES.indexOf(result.classification);

describe('points', () => {
  it.each([
    ['', VUS, 0, null],
    ['PVS1', VUS, 8, null],
    ['PVS1 PM2', 'Likely Pathogenic', 9, VUS],
    ['PVS1 PM4', 'Pathogenic', 10, 'Likely Pathogenic'],
    ['PVS1 PS2', 'Pathogenic', 12, null],
    ['PVS1 PS2:very_strong', 'Pathogenic', 16, null],
    ['PS1 PM2', VUS, 5, null],
    ['PS1 PM1', 'Likely Pathogenic', 6, null],
    ['PM1 PP3:strong PM2', VUS, 5, 'Likely Pathogenic'],
    ['PS2 PM6', VUS, 4, 'Likely Pathogenic'],
    ['BP4', VUS, -1, null],
    ['BP4:moderate PM2', VUS, -1, null],
    ['BP4 BP7', 'Likely Benign', -2, null],
    ['BS1', 'Likely Benign', -4, VUS],
    ['BS1 BS2', 'Benign', -8, null],
    ['BA1', 'Benign', -8, null],
  ])('%s gives %s', (labels, classification, points, byTable) => {
    const result = combine(judgement(labels.split(' ').filter(Boolean)));
    expect(result).toMatchObject({ classification, points, classification_2015: byTable });
  });

  it('lets BA1 stand alone beside PVS1, and states the conflict', () => {
    const result = combine(judgement(['PVS1', 'PS3', 'BA1']));
    expect(result.classification).toBe('Benign');
    expect(result.evidence_summary).toContain('PVS1, PS3 against BA1');
  });
});

describe("an expert panel's record", () => {
  const byPanel = judgement(['PP5:strong', 'PM4:supporting'], { expert: 'Pathogenic' });

  it('sets the class, and the class without it is given too', () => {
    expect(combine(byPanel)).toMatchObject({
      classification: 'Pathogenic',
      classification_without_clinvar: VUS,
      clinvar_conflict: false,
    });
  });

  it('stands against the rules, with the conflict flagged', () => {
    expect(combine(judgement(['PP5:strong', 'BA1'], { expert: 'Pathogenic' }))).toMatchObject({
      classification: 'Pathogenic',
      classification_without_clinvar: 'Benign',
      clinvar_conflict: true,
    });
    expect(combine(judgement(['PVS1', 'PM2'], { expert: VUS }))).toMatchObject({
      classification: VUS,
      clinvar_conflict: true,
    });
  });

  it('is moved by case evidence, or set aside by a reviewer', () => {
    expect(combine(byPanel, { proposals: [propose('BS3')] }).classification).toBe('Likely Pathogenic');
    expect(combine(byPanel, { changes: [change('PP5', 'not_met')] }).classification).toBe(VUS);
    expect(combine(byPanel, { changes: [change('BA1', 'met')] }).classification).toBe('Benign');
    const uncertain = judgement(['PM1', 'PM2'], { expert: VUS });
    expect(combine(uncertain, { proposals: [propose('PS2')] }).classification).toBe('Likely Pathogenic');
  });

  it('is not moved from VUS by one weak criterion', () => {
    const classWith = (...codes) =>
      combine(judgement([], { expert: VUS }), { proposals: codes.map((code) => propose(code)) })
        .classification;
    expect([classWith('BP5'), classWith('BP5', 'BP2')]).toEqual([VUS, 'Likely Benign']);
  });
});

describe('amendments', () => {
  const base = judgement(['PM1', 'PM2'], { notMet: ['PP4'] });

  it('counts case evidence from a model, at no more than its ceiling', () => {
    const result = combine(base, { proposals: [propose('PS3', 'very_strong')] });
    expect(result).toMatchObject({
      classification: 'Likely Pathogenic',
      points: 7,
      criteria_applied: ['PS3', 'PM1', 'PM2'],
    });
    expect(result.criteria.find(({ code }) => code === 'PS3')).toMatchObject({
      source: 'model',
      strength: 'strong',
    });
  });

  it("records, and does not count, a proposal on a rule's ground or with unknown evidence", () => {
    const proposals = [
      propose('PVS1'),
      propose('PP4'),
      propose('LEVEL_A'),
      { ...propose('PS3'), evidence_ids: ['made-up'] },
    ];
    const result = combine(base, { proposals });
    expect(result.criteria).toEqual(base.criteria);
    expect(result.ignored_proposals.map(({ code }) => code)).toEqual(['PVS1', 'PP4', 'LEVEL_A', 'PS3']);
  });

  it('keeps a dispute without changing points', () => {
    const disputes = [{ code: 'PM1', reason: 'Not a domain.', evidence_ids: [] }];
    expect(combine(base, { disputes })).toMatchObject({ points: 3, amendments: { disputes } });
  });

  it('lets a reviewer overrule the model, from the stored JSON alone', () => {
    const stored = JSON.parse(
      JSON.stringify({
        ...combine(base, { proposals: [propose('PS3')] }),
        model: 'm',
        classification_id: 'c1',
      }),
    );
    const reviewed = combine(stored, { changes: [change('PS3', 'met', 'supporting')] });
    expect(reviewed).toMatchObject({ classification: VUS, points: 4, model: 'm', classification_id: 'c1' });
    expect(combine(reviewed, { changes: [] })).toEqual(stored);
  });

  it('refuses a senseless change, and a newer format', () => {
    expect(() => combine(base, { changes: [change('HOTSPOT', 'met')] })).toThrow('not a criterion');
    expect(() => combine(base, { changes: [change('PM1', 'met', 'stand_alone')] })).toThrow('stand_alone');
    expect(() => combine({ ...base, format_version: 2 })).toThrow('newer');
  });
});

describe('properties', () => {
  const WEIGHTS = STRENGTHS.slice(0, 4);
  const weighted = fc
    .tuple(fc.constantFrom(...ACMG_CODES), fc.constantFrom(...WEIGHTS))
    .map(([code, strength]) => [code, code === 'BA1' ? 'stand_alone' : strength]);
  const criteria = fc.uniqueArray(weighted, { selector: ([code]) => code, maxLength: 7 });
  const expert = fc.option(fc.constantFrom(...ACMG_CLASSES), { freq: 2 });
  const judged = (pairs, verdict) =>
    judgement(
      pairs.map((pair) => pair.join(':')),
      { expert: verdict },
    );

  it('added weight never moves the class the other way', () => {
    fc.assert(
      fc.property(criteria, expert, weighted, (pairs, verdict, [code, strength]) => {
        const before = pairs.find(([other]) => other === code)?.[1];
        fc.pre(STRENGTHS.indexOf(strength) > STRENGTHS.indexOf(before));
        const from = judged(pairs, verdict);
        const byRules = combine(
          judged([...pairs.filter(([other]) => other !== code), [code, strength]], verdict),
        );
        for (const after of [byRules, combine(from, { changes: [change(code, 'met', strength)] })]) {
          expect(
            (rank(after) - rank(combine(from))) * (isBenignCode(code) ? -1 : 1) + 0,
          ).toBeGreaterThanOrEqual(0);
        }
      }),
      { seed: 19, numRuns: 2000 },
    );
  });

  it('combining a stored result again changes nothing', () => {
    fc.assert(
      fc.property(criteria, expert, criteria, criteria, (pairs, verdict, proposed, changed) => {
        const result = combine(judged(pairs, verdict), {
          proposals: proposed.map(([code, strength]) => propose(code, strength)),
          changes: changed.map(([code, strength]) => change(code, 'met', strength)),
        });
        expect(combine(JSON.parse(JSON.stringify(result)))).toEqual(result);
      }),
      { seed: 20, numRuns: 200 },
    );
  });
});

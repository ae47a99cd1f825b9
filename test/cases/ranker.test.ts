import { expect, it } from 'vitest';
import { CandidateRanker } from '../../genomics/prioritisation/ranker.js';

const VUS = 'Uncertain Significance (VUS)';
const score = (impact, classification, points) =>
  new CandidateRanker(null).score({ effects: [{ impact }], classification, points, fit: null }, 'fits');

it('ranks an intronic VUS with a splice prediction below a missense VUS, but not a pathogenic intronic variant', () => {
  expect(score('MODIFIER', VUS, 2)).toBeLessThan(score('MODERATE', VUS, 0));
  expect(score('MODIFIER', 'Pathogenic', 10)).toBe(score('HIGH', 'Pathogenic', 10));
});

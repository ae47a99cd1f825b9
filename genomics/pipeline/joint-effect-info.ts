import { encodeCells } from '../formats/table/carrier.js';
import type { RowJointEffect } from '../rows/row-facts.js';

/** For each ALT of a record. */
export type JointEffects = (RowJointEffect[] | null)[];

export const JOINT_EFFECT_KEY = 'JOINT_EFFECT';

export const JOINT_EFFECT_HEADER = `##INFO=<ID=${JOINT_EFFECT_KEY},Number=.,Type=String,Description="The effect of this allele together with its neighbours in the same codon, in the samples named. Phase is cis, or unknown where the effect is only possible. Format: ALT|Phase|Consequence|HGVSp|Amino_acids|Samples">`;

/** The value of the INFO entry. Samples with the same effect share an item. */
export function jointEffectInfo(alts: string[], effects: JointEffects): string {
  const samplesByEffect = new Map<string, string[]>();
  effects.forEach((ofAllele, altIndex) => {
    for (const { sample, phase, consequence, hgvsp, amino_acids } of ofAllele ?? []) {
      const effect = encodeCells([
        alts[altIndex],
        phase,
        consequence.join('&'),
        hgvsp ?? '',
        amino_acids ?? '',
      ]);
      if (!samplesByEffect.has(effect)) samplesByEffect.set(effect, []);
      samplesByEffect.get(effect)!.push(encodeSample(sample));
    }
  });
  return [...samplesByEffect].map(([effect, samples]) => `${effect}|${samples.join('&')}`).join(',');
}

/** The same value with only what concerns one sample, which may be nothing. */
export function jointEffectInfoOf(sample: string, value: string): string {
  const name = encodeSample(sample);
  return value
    .split(',')
    .flatMap((item) => {
      const samplesStart = item.lastIndexOf('|') + 1;
      return item.slice(samplesStart).split('&').includes(name) ? item.slice(0, samplesStart) + name : [];
    })
    .join(',');
}

function encodeSample(sample: string): string {
  return encodeCells([sample]).replaceAll('&', '%26');
}

export type Frequency = [share: number | null, patientsCounted: number | null];

/** The middle of the range that each of HPO's frequency terms stands for. */
const SHARE_OF_TERM = new Map([
  ['HP:0040280', 1],
  ['HP:0040281', 0.895],
  ['HP:0040282', 0.545],
  ['HP:0040283', 0.17],
  ['HP:0040284', 0.025],
  ['HP:0040285', 0],
]);

/** A row of `phenotype.hpoa` states it as `3/10`, `30%`, a frequency term, or `NOT`. */
export function frequencyOf({ qualifier, frequency = '' }: Record<string, string>): Frequency {
  if (qualifier === 'NOT') return [0, null];
  const count = /^(\d+)\/([1-9]\d*)$/.exec(frequency);
  if (count) return [Math.min(1, Number(count[1]) / Number(count[2])), Number(count[2])];
  const percentage = /^(\d+(?:\.\d+)?)%$/.exec(frequency);
  return [percentage ? Number(percentage[1]) / 100 : (SHARE_OF_TERM.get(frequency) ?? null), null];
}

/** One frequency from several papers' rows. Counted patients are added up, and outrank estimates. */
export function pooled(rows: Frequency[]): Frequency {
  const counted = rows.filter(([, patients]) => patients !== null);
  const stated = counted.length > 0 ? counted : rows.filter(([share]) => share !== null);
  const weight = stated.reduce((sum, [, patients]) => sum + (patients ?? 1), 0);
  const showing = stated.reduce((sum, [share, patients]) => sum + share! * (patients ?? 1), 0);
  // One paper's "0/3" does not rule out a feature that another paper reports.
  if (showing === 0 && rows.some(([share]) => share !== 0)) return [null, null];
  return [Number((showing / weight).toPrecision(3)), counted.length > 0 ? weight : null];
}

import type { AssayStrength, Measurement, Readout } from '../../reference/layers/functional/types.js';

/** How one assay reads the gene's missense variants that ClinVar calls pathogenic, and benign. */
export type Controls = Record<'pathogenic' | 'benign', Record<Readout, number>>;

export interface AssayResult extends Measurement {
  evidenceId: string;
  /** A clause that says where `strength` comes from. It is null for a readout that is no evidence. */
  calibration: string;
}

/** Brnich 2019: the odds of pathogenicity that each strength takes, and the controls that a calibration needs. */
const ODDS: [odds: number, AssayStrength][] = [
  [18.7, 'strong'],
  [4.3, 'moderate'],
  [2.1, 'supporting'],
];
const MIN_CONTROLS = { all: 11, eachSide: 3 };

function total({ abnormal, normal, intermediate }: Record<Readout, number>): number {
  return abnormal + normal + intermediate;
}

function calibrate(
  { readout, strength }: Measurement,
  controls: Controls | null,
): [AssayStrength | null, string] {
  if (readout === 'intermediate') return [null, 'which is no evidence either way'];
  if (strength) return [strength, `which is ${strength} evidence by its published calibration`];
  const [pathogenic, benign] = controls ? [total(controls.pathogenic), total(controls.benign)] : [0, 0];
  if (
    !controls ||
    pathogenic + benign < MIN_CONTROLS.all ||
    Math.min(pathogenic, benign) < MIN_CONTROLS.eachSide
  )
    return ['supporting', 'which is only supporting, since ClinVar has too few controls to calibrate it'];
  const [agreeing, opposing] =
    readout === 'abnormal' ? [controls.pathogenic, controls.benign] : [controls.benign, controls.pathogenic];
  // A perfect assay is taken to misread the next control.
  const errorRate = opposing[readout] > 0 ? opposing[readout] / total(opposing) : 1 / (total(opposing) + 1);
  const odds = agreeing[readout] / total(agreeing) / errorRate;
  const basis = `with odds of ${odds.toFixed(1)} to 1 on ${pathogenic} pathogenic and ${benign} benign controls from ClinVar`;
  return [ODDS.find(([needed]) => odds > needed)?.[1] ?? null, basis];
}

export function assayResult(measurement: Measurement, controls: Controls | null): AssayResult {
  const [strength, calibration] = calibrate(measurement, controls);
  return { ...measurement, evidenceId: `assay:${measurement.assay.id}`, strength, calibration };
}

export function describeAssay({ assay, score, readout, calibration }: AssayResult): string {
  return `In ${assay.name} its score, ${score}, is ${readout}, ${calibration}.`;
}

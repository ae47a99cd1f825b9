import type { Bundle } from '../reference/bundle.js';
import { always, type Declared, type Fields, fromAllele, type Source } from '../rows/field.js';
import type { AnnotatedAllele } from './allele-annotation.js';

/** What a score is worth as evidence under the ACMG/AMP rules. */
export interface ScoreEvidence {
  criterion: 'PP3' | 'BP4';
  strength: 'supporting' | 'moderate' | 'strong' | 'very_strong';
}

type Band = readonly [limit: number, strength: ScoreEvidence['strength']];

/** A three-point interval counts as moderate, since the 2015 rules have no such strength. */
export interface Calibration {
  source: string;
  /** Strongest first: a score at or above the limit. */
  pathogenic: readonly Band[];
  /** Strongest first: a score at or below the limit. */
  benign: readonly Band[];
}

export interface Scored {
  score: number;
}

export interface ScoreDeclaration<Found extends Scored, More extends Fields> {
  /** Its column, its sort and, after `min_`, its filter. */
  name: string;
  label: string;
  /** The names in CSQ of the score and of its calibrated strength. */
  csq: readonly [score: string, strength: string];
  /** Any one of these layers gives it data. */
  layers: readonly string[];
  /** SQL for the rows that it should have scored. Default: small variants in or beside a gene. */
  expectedOf?: string;
  /** Default: from 0 to 1. */
  range?: readonly [least: number, most: number];
  /** Default: `last`. */
  exported?: true;
  calibration: Calibration;
  /** Called once for a bundle. The allele comes with its transcripts, and the bundle has the genome. */
  open(bundle: Bundle): (allele: AnnotatedAllele) => Found | null;
  /** Further members of its object in the row. */
  more?(found: Source<Found>): More;
}

export interface Score<More extends Fields = Fields> extends ScoreDeclaration<Scored, More> {
  members: { score: Declared<number>; acmg: Declared<string | null> } & More;
}

/** Null where the score lies between the bands and so is no evidence either way. */
export function calibratedEvidence({ pathogenic, benign }: Calibration, score: number): ScoreEvidence | null {
  const damaging = pathogenic.find(([limit]) => score >= limit);
  if (damaging) return { criterion: 'PP3', strength: damaging[1] };
  const tolerated = benign.find(([limit]) => score <= limit);
  return tolerated ? { criterion: 'BP4', strength: tolerated[1] } : null;
}

/** As the expert panels write it: `PP3_Moderate`, `BP4_Supporting`. */
function strengthLabel(calibration: Calibration, score: number | null): string | null {
  const evidence = score === null ? null : calibratedEvidence(calibration, score);
  if (!evidence) return null;
  return `${evidence.criterion}_${evidence.strength.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase())}`;
}

/** A pathogenicity score, with the fields that it adds to a row's `pathogenicity`. */
export function defineScore<Found extends Scored, More extends Fields = Record<never, never>>(
  declaration: ScoreDeclaration<Found, More>,
): Score<More> {
  const { name, label, csq, layers, range = [0, 1], exported = 'last', calibration } = declaration;
  const { expectedOf = 'has_sequence IS NOT NULL AND gene IS NOT NULL' } = declaration;
  const found = fromAllele(({ scores }) => scores?.[name] as Found | null | undefined);
  const needs = { options: ['enable_pathogenicity_scoring'], layers } as const;
  const score = found.decimal(label, ({ score }) => score, {
    column: name,
    csq: csq[0],
    exported,
    filters: [{ name: `min_${name}`, range, needs, expectedOf }],
    sort: name,
  });
  const acmg = found.text(`${label} strength`, ({ score }) => strengthLabel(calibration, score), {
    description: 'The calibrated strength, such as `PP3_Moderate`.',
    column: `${name}_acmg`,
    csq: csq[1],
    stored: false,
    read: (row) => strengthLabel(calibration, row[name] as number | null),
  });
  return {
    ...declaration,
    members: { score: always(score), acmg, ...declaration.more?.(found) },
  } as Score<More>;
}

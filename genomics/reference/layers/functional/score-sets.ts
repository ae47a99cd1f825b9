import { z } from 'zod';
import { messageOf, Problem } from '../../../../common/problem.js';
import { tableRows } from '../../../formats/text/rows.js';
import type { Source } from '../../layer.js';
import type { Assay, AssayStrength, Reading, Readout } from './types.js';

interface ScoreRange extends Reading {
  low: number;
  high: number;
  includesLow: boolean;
  includesHigh: boolean;
}

/** What must be known of an assay before its scores mean anything. */
export interface ScoreSet {
  assay: Assay;
  /** The name of the file of scores. MaveDB's own files are found by the URN in their rows. */
  file: string | null;
  ranges: ScoreRange[];
  /** Its licence bars commercial use, or has terms that must be read first. */
  isRestricted: boolean;
}

const FREE_LICENCE = /^(CC0|CC BY(-SA)? )/;
const ABNORMAL = /^(lof\d?|(functionally )?abnormal|non-?functional|(\w+ )?depleted|pathogenic\b.*)$/i;
const NORMAL = /^(func|functional|(functionally )?normal|neutral|unchanged|benign\b.*)$/i;
const INTERVAL = /^[^|]*\|([[(])([^,]+),([^,]+)([\])])\|(.*)$/;

function readoutOf(label: string): Readout {
  if (ABNORMAL.test(label)) return 'abnormal';
  return NORMAL.test(label) ? 'normal' : 'intermediate';
}

/** Functional evidence stops at strong. */
function strengthIn(label: string): AssayStrength | null {
  return (/supporting|moderate|strong/.exec(label.toLowerCase())?.[0] as AssayStrength | undefined) ?? null;
}

/** The authors' class, where the row has one, or else the score's range. Null where the set has neither. */
export function readingOf({ ranges }: ScoreSet, score: number, label: string | undefined): Reading | null {
  if (label && label !== 'NA') return { readout: readoutOf(label), strength: strengthIn(label) };
  if (ranges.length === 0) return null;
  const holding = ranges.filter(
    ({ low, high, includesLow, includesHigh }) =>
      (score > low || (includesLow && score === low)) && (score < high || (includesHigh && score === high)),
  );
  const isAgreed = holding.length > 0 && holding.every(({ readout }) => readout === holding[0].readout);
  return isAgreed
    ? { readout: holding[0].readout, strength: holding[0].strength }
    : { readout: 'intermediate', strength: null };
}

function parseInterval(text: string, source: Source): ScoreRange {
  const [, opens, lowText = '', highText = '', closes, label] = INTERVAL.exec(text.trim()) ?? [];
  const [low, high] = [lowText, highText].map((bound) => Number(bound.replace(/Inf$/, 'Infinity')));
  if (!(low < high)) {
    throw new Problem(
      'invalid_reference_source',
      `${source.name}: "${text}" is not an interval such as Non-functional|(-Inf,-1.3]|Abnormal.`,
    );
  }
  const reading = { readout: readoutOf(label.trim()), strength: null };
  return { low, high, includesLow: opens === '[', includesHigh: closes === ']', ...reading };
}

/** A laboratory's own list of assays, one a row. */
export async function readScoreSetTable(source: Source): Promise<ScoreSet[]> {
  const sets: ScoreSet[] = [];
  for await (const row of tableRows(source, { required: ['file', 'gene'] })) {
    const name = row.file.replace(/\.csv(\.gz)?$/, '').replaceAll('_', ' ');
    const intervals = (row.intervals ?? '').split(';').filter((text) => text.trim() !== '');
    sets.push({
      assay: {
        id: row.mavedb_urn || row.file,
        name,
        gene: row.gene,
        pmid: row.pmid || null,
        detectsSplicing: /^yes$/i.test(row.detects_splicing ?? ''),
      },
      file: row.file,
      ranges: intervals.map((text) => parseInterval(text, source)),
      isRestricted: false,
    });
  }
  return sets;
}

const mavedbRange = z.object({
  classification: z.string().nullish(),
  functionalClassification: z.string().nullish(),
  range: z.tuple([z.number().nullable(), z.number().nullable()]).nullish(),
  inclusiveLowerBound: z.boolean().nullish(),
  inclusiveUpperBound: z.boolean().nullish(),
  acmgClassification: z.object({ evidenceStrength: z.string().nullish() }).nullish(),
});

/** MaveDB has renamed a calibration's `functionalRanges` to `functionalClassifications`, so both are read. */
const mavedbScoreSet = z.object({
  urn: z.string(),
  title: z.string(),
  license: z.object({ shortName: z.string() }),
  targetGenes: z.array(z.object({ name: z.string(), mappedHgncName: z.string().nullish() })).min(1),
  primaryPublicationIdentifiers: z.array(z.object({ identifier: z.string(), dbName: z.string() })).nullish(),
  experiment: z
    .object({ keywords: z.array(z.object({ keyword: z.object({ label: z.string().nullish() }) })).nullish() })
    .nullish(),
  scoreCalibrations: z
    .array(
      z.object({
        primary: z.boolean().nullish(),
        researchUseOnly: z.boolean().nullish(),
        functionalRanges: z.array(mavedbRange).nullish(),
        functionalClassifications: z.array(mavedbRange).nullish(),
      }),
    )
    .nullish(),
});

function rangesOf({ scoreCalibrations }: z.infer<typeof mavedbScoreSet>): ScoreRange[] {
  const clinical = (scoreCalibrations ?? []).filter(({ researchUseOnly }) => !researchUseOnly);
  const chosen = clinical.find(({ primary }) => primary) ?? clinical[0];
  return (chosen?.functionalClassifications ?? chosen?.functionalRanges ?? []).flatMap((stated) =>
    stated.range
      ? {
          low: stated.range[0] ?? -Infinity,
          high: stated.range[1] ?? Infinity,
          includesLow: stated.inclusiveLowerBound ?? true,
          includesHigh: stated.inclusiveUpperBound ?? false,
          readout: readoutOf(stated.functionalClassification ?? stated.classification ?? ''),
          strength: strengthIn(stated.acmgClassification?.evidenceStrength ?? ''),
        }
      : [],
  );
}

/** The answer of MaveDB's `/score-sets/{urn}`. */
export async function readMavedbScoreSet(source: Source): Promise<ScoreSet> {
  let text = '';
  for await (const line of source.lines()) text += line;
  let stated: z.infer<typeof mavedbScoreSet>;
  try {
    stated = mavedbScoreSet.parse(JSON.parse(text));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new Problem('invalid_reference_source', `${source.name} is not a MaveDB score set: ${cause}`);
  }
  const [target] = stated.targetGenes;
  const keywords = stated.experiment?.keywords ?? [];
  return {
    assay: {
      id: stated.urn,
      name: stated.title,
      gene: target.mappedHgncName ?? target.name.split(' ')[0],
      pmid:
        stated.primaryPublicationIdentifiers?.find(({ dbName }) => dbName === 'PubMed')?.identifier ?? null,
      detectsSplicing: keywords.some(({ keyword }) => /^endogenous locus/i.test(keyword.label ?? '')),
    },
    file: null,
    ranges: rangesOf(stated),
    isRestricted: !FREE_LICENCE.test(stated.license.shortName),
  };
}

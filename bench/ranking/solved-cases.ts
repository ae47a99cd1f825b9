import { createHash } from 'node:crypto';
import { textFile } from '../../genomics/formats/text/lines.js';
import { tableRows } from '../../genomics/formats/text/rows.js';
import { truthData } from '../support/measure.js';

export interface SolvedCase {
  paper: string;
  gene: string;
  sex: string;
  observed: string[];
  excluded: string[];
  /** Empty unless all of them lie in the test bundle's sequence. Each is `chrom:pos:ref:alt`. */
  variants: { key: string; zygosity: string }[];
  /** Weights are tuned on half of the papers, and the figures that count are those of the other half. */
  heldOut: boolean;
}

export interface Ranked {
  solved: SolvedCase;
  /** Infinite where the answer is not in the list. */
  rank: number;
}

/** The published patients whose papers did not feed HPO's description of their disease. */
export async function leakFreeCases(): Promise<SolvedCase[]> {
  const cases: SolvedCase[] = [];
  const list = (cell: string): string[] => cell.split(',').filter(Boolean);
  for await (const row of tableRows(textFile(truthData('cases/solved_cases.tsv.gz')), {
    required: ['pmid'],
  })) {
    if (row.leak_free !== '1' || row.disease_in_hpoa !== '1' || row.gene === '') continue;
    const zygosities = list(row.zygosity);
    cases.push({
      paper: row.pmid,
      gene: row.gene,
      sex: row.sex,
      observed: list(row.observed_hpo),
      excluded: list(row.excluded_hpo),
      variants:
        row.in_reference === '1'
          ? list(row.variants).map((key, at) => ({ key, zygosity: zygosities[at] }))
          : [],
      heldOut: createHash('sha256').update(row.pmid).digest()[0] % 2 === 1,
    });
  }
  return cases;
}

/** The share of patients whose answer is within the first ranks, with each paper counting once. */
export function shareByPaper(ranked: readonly Ranked[], within: number): number {
  const papers = new Map<string, number[]>();
  for (const { solved, rank } of ranked)
    papers.set(solved.paper, [...(papers.get(solved.paper) ?? []), Number(rank <= within)]);
  const mean = (values: number[]): number => values.reduce((sum, one) => sum + one, 0) / values.length;
  return mean([...papers.values()].map(mean));
}

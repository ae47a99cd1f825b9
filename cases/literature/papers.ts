import { Problem } from '../../common/problem.js';
import { readSettings } from '../../common/settings.js';
import type { Warning } from '../../common/warning.js';
import type { ReviewerChange } from '../../genomics/classification/result.js';
import { literatureSettings } from '../../genomics/literature/europe-pmc.js';
import { type Cited, criteriaFrom } from '../../genomics/literature/tally.js';
import type { Caller } from '../../storage/accounts/key-store.js';
import {
  type Classification,
  type CompletedClassification,
  isCompleted,
} from '../../storage/classification/classification.js';
import {
  type Decision,
  type LiteratureSearch,
  type NewPaper,
  type Paper,
  PaperStore,
} from '../../storage/literature/paper-store.js';
import type { Lab } from '../lab.js';
import { requireReviewer } from '../roles.js';

export const MOST_PAPERS = 100;

export interface Literature {
  papers: Paper[];
  search: LiteratureSearch | null;
  /** From the observations that a reviewer has accepted. */
  criteria: ReviewerChange[];
  /** The same if all that are not struck were accepted. */
  criteria_if_accepted: ReviewerChange[];
  warnings: Warning[];
}

export function byPubmedId(pmid: string, source: NewPaper['source']): NewPaper {
  return { identity: `PMID ${pmid}`, title: `PMID ${pmid}`, source, pmid, content: null };
}

export function requireOneVariant(classification: Classification): CompletedClassification {
  if (isCompleted(classification) && !classification.result.variant_info.alteration) return classification;
  throw new Problem('conflict', 'Papers are read for a completed classification of a small variant.');
}

export function maySearch(): boolean {
  return readSettings(literatureSettings).VARLOOM_LITERATURE_SEARCH;
}

export async function queuePapers(
  { database }: Lab,
  id: string,
  papers: NewPaper[],
  search = false,
): Promise<void> {
  const store = new PaperStore(database, id);
  if (search && !maySearch())
    throw new Problem(
      'conflict',
      'A search discloses the variant to Europe PMC, so the operator must first set VARLOOM_LITERATURE_SEARCH.',
    );
  if (new Set([...(await store.identities()), ...papers.map(({ identity }) => identity)]).size > MOST_PAPERS)
    throw new Problem('too_large', `A classification can have up to ${MOST_PAPERS} papers.`);
  for (const paper of papers) await store.add(paper);
  if (search) await store.saveSearch({ status: 'queued', hits: null, failure: null });
}

export async function decideObservation(
  { database }: Lab,
  caller: Caller,
  ids: { id: string; paper_id: string; observation_id: string },
  decision: Decision['decision'],
): Promise<void> {
  const reviewer = requireReviewer(caller, 'Accepting or striking an observation');
  if (
    !(await new PaperStore(database, ids.id).decide(ids.paper_id, ids.observation_id, { decision, reviewer }))
  )
    throw new Problem('not_found', 'The paper has no observation with that id.');
}

export async function removePaper(
  { database }: Lab,
  caller: Caller,
  id: string,
  paperId: string,
): Promise<void> {
  const store = new PaperStore(database, id);
  const paper = (await store.list()).find((one) => one.id === paperId);
  if (!paper) throw new Problem('not_found', 'The classification has no paper with that id.');
  if (Object.keys(paper.decisions).length > 0)
    requireReviewer(caller, 'Removing a paper that a reviewer has judged');
  await store.remove(paperId);
}

function cited(papers: Paper[], counts: (decision?: Decision['decision']) => boolean): Cited[] {
  return papers.flatMap(({ id, pmid, title, reading, decisions }) =>
    (reading?.observations ?? [])
      .filter((one) => counts(decisions[one.id]?.decision))
      .map((one) => ({ ...one, paper: id, citation: pmid ? `PMID ${pmid}` : title })),
  );
}

export async function literatureOf(
  { database }: Lab,
  { id, result }: CompletedClassification,
): Promise<Literature> {
  const store = new PaperStore(database, id);
  // In this order, so that a search that reads as done has its papers listed.
  const search = await store.search();
  const papers = await store.list();
  const criteria = (counts: Parameters<typeof cited>[1]): ReviewerChange[] =>
    result.classification_type === 'acmg' ? criteriaFrom(result, cited(papers, counts)) : [];
  const failed = papers.filter(({ status }) => status === 'failed').length;
  const warnings: Warning[] = [];
  if (search?.failure)
    warnings.push({
      code: 'literature_unavailable',
      message: `${search.failure} It is not known whether there are papers.`,
    });
  if (failed > 0)
    warnings.push({
      code: 'papers_unread',
      message: 'Some papers could not be read. Each says why.',
      count: failed,
    });
  return {
    ...{ papers, search, warnings },
    criteria: criteria((decision) => decision === 'accepted'),
    criteria_if_accepted: criteria((decision) => decision !== 'struck'),
  };
}

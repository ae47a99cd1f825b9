import { createHash } from 'node:crypto';
import { asProblem } from '../../common/problem.js';
import { readSettings } from '../../common/settings.js';
import type { Warning } from '../../common/warning.js';
import type { Prompt } from '../../genomics/classification/model/prompt-format.js';
import { addressesModel } from '../../genomics/classification/model/quotes.js';
import { modelTaskFor, readModelSettings } from '../../genomics/classification/model/settings.js';
import { documentPages } from '../../genomics/literature/document-text.js';
import { EuropePmc, literatureSettings } from '../../genomics/literature/europe-pmc.js';
import { VariantNames } from '../../genomics/literature/mentions.js';
import { MOST_PASSAGES, passagesOf } from '../../genomics/literature/passages.js';
import { readingPrompts, readPassages } from '../../genomics/literature/read-passages.js';
import { type CompletedClassification, isCompleted } from '../../storage/classification/classification.js';
import { ClassificationStore } from '../../storage/classification/classification-store.js';
import { ModelStore } from '../../storage/literature/model-store.js';
import { type Paper, type PaperReading, PaperStore } from '../../storage/literature/paper-store.js';
import type { Lab } from '../lab.js';
import { askForAccount } from '../model/ask.js';
import { bundleOfResult } from '../reviews/classify-in-case.js';
import { byPubmedId, MOST_PAPERS } from './papers.js';

const MOST_FOUND = 20;
/** Nobody waits on the line for this, so a slow local model gets its time. */
const CALL_BUDGET_MS = 10 * 60_000;
const UNREAD: PaperReading = { passages: [], observations: [], dropped: [], model: null, warnings: [] };

const hashOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');

function warningsOf(messages: Record<string, string | false | null>): Warning[] {
  return Object.entries(messages).flatMap(([code, message]) => (message ? { code, message } : []));
}

/** A refusal or an outage of another service is the paper's outcome, and anything else is the workflow's to retry. */
function causeOf(error: unknown): Warning {
  const problem = asProblem(error);
  if (problem === null) throw error;
  return { code: problem.code, message: problem.data.detail };
}

class Reader {
  private readonly papers: PaperStore;
  private readonly europePmc: EuropePmc;

  constructor(
    private readonly lab: Lab,
    private readonly classification: CompletedClassification,
    private readonly signal: AbortSignal,
  ) {
    this.papers = new PaperStore(lab.database, classification.id);
    this.europePmc = new EuropePmc(readSettings(literatureSettings).VARLOOM_EUROPE_PMC_URL, signal);
  }

  async step(): Promise<boolean> {
    if ((await this.papers.search())?.status === 'queued') {
      await this.search().catch((error: unknown) =>
        this.papers.saveSearch({ status: 'failed', hits: null, failure: causeOf(error).message }),
      );
      return true;
    }
    const paper = await this.papers.nextUnread();
    if (paper === null) return false;
    const next = paper.status === 'queued' ? this.pickPassages(paper, paper.content) : this.observe(paper);
    const failed = (error: unknown): Paper => ({
      ...paper,
      status: 'failed',
      reading: { ...(paper.reading ?? UNREAD), warnings: [causeOf(error)] },
    });
    await this.papers.save(await next.catch(failed));
    return true;
  }

  private async names(): Promise<VariantNames> {
    const { result } = this.classification;
    return new VariantNames(await bundleOfResult(this.lab, result), result.variant_info);
  }

  private async search(): Promise<void> {
    const { variant, searchNames } = await this.names();
    if (searchNames.length === 0)
      return this.papers.saveSearch({
        status: 'failed',
        hits: null,
        failure: 'The variant has no name to search by.',
      });
    const { pmids, hits } = await this.europePmc.find(variant.gene, searchNames, MOST_FOUND);
    const known = await this.papers.identities();
    const found = pmids
      .map((pmid) => byPubmedId(pmid, 'search'))
      .filter(({ identity }) => !known.includes(identity));
    for (const paper of found.slice(0, MOST_PAPERS - known.length)) await this.papers.add(paper);
    await this.papers.saveSearch({ status: 'done', hits, failure: null });
  }

  private async pickPassages(paper: Paper, content: Buffer | null): Promise<Paper> {
    const article = content ? null : await this.europePmc.article(paper.pmid!);
    const pages = article ? [article.text] : await documentPages(content!, this.signal);
    const names = await this.names();
    const { gene } = names.variant;
    const found = passagesOf(pages, (text) => names.mentionsIn(text));
    const passages = found.slice(0, MOST_PASSAGES);
    const warnings = warningsOf({
      abstract_only:
        article?.isFullText === false && 'Only the abstract is open. Attach the PDF to read the rest.',
      variant_not_named:
        passages.length === 0 &&
        'No passage names the variant. It may be in a figure, a supplement or another numbering.',
      gene_not_named:
        passages.length > 0 &&
        !pages.some((text) => text.toUpperCase().includes(gene.toUpperCase())) &&
        `The text never names ${gene}, so its variant may be another gene's.`,
      passages_left_out:
        found.length > MOST_PASSAGES &&
        `Only the first ${MOST_PASSAGES} passages that name the variant are kept.`,
      orders_in_text:
        passages.some(({ text }) => addressesModel(text)) &&
        'A passage gives orders to a model, so no model is shown it.',
    });
    return {
      ...paper,
      title: article?.title || paper.title,
      status: 'reading',
      reading: { ...UNREAD, passages, warnings },
    };
  }

  private async observe(paper: Paper): Promise<Paper> {
    const { accountId, result, modelTask } = this.classification;
    const settings = readModelSettings();
    const model =
      settings.VARLOOM_MODELS.find((name) => name === modelTask?.model) ??
      modelTaskFor(settings, undefined)?.model;
    const reading = paper.reading!;
    if (model === undefined || result.classification_type !== 'acmg') return { ...paper, status: 'read' };
    const replies = new ModelStore(this.lab.database, accountId);
    const ask = async (prompt: Prompt) => {
      const key = hashOf([model, prompt.name, prompt.version, prompt.material]);
      const cached = await replies.cached(key);
      if (cached) return [cached];
      const attempts = await askForAccount(
        this.lab,
        accountId,
        { model, budgetMs: CALL_BUDGET_MS },
        prompt,
        this.signal,
      );
      if (attempts.at(-1)?.outcome === 'answered') await replies.cache(key, paper.id, attempts.at(-1)!);
      return attempts;
    };
    const { gene, hgvsc, hgvsp } = result.variant_info;
    const prompts = readingPrompts(
      { gene, names: [hgvsc, hgvsp].flatMap((name) => name ?? []) },
      reading.passages,
    );
    const { observations, dropped, failure } = await readPassages(prompts, reading.passages, ask);
    const unread = warningsOf({
      model_unavailable:
        failure && `${failure}, so some passages were not read. Add the paper again to retry.`,
    });
    return {
      ...paper,
      status: 'read',
      reading: {
        ...{ ...reading, dropped, model, warnings: [...reading.warnings, ...unread] },
        observations: observations.map((one) => ({ id: hashOf(one).slice(0, 16), ...one })),
      },
    };
  }
}

/** Does the next step of a classification's reading: the search, a paper's passages, or its observations. False if there is none. */
export async function readLiterature(
  lab: Lab,
  classificationId: string,
  signal: AbortSignal,
): Promise<boolean> {
  const classification = await new ClassificationStore(lab.database).find(classificationId);
  return (
    classification !== null && isCompleted(classification) && new Reader(lab, classification, signal).step()
  );
}

import { setTimeout as sleep } from 'node:timers/promises';
import { Parser } from 'htmlparser2';
import pLimit from 'p-limit';
import { z } from 'zod';
import { Problem } from '../../common/problem.js';
import { decodeText } from '../../common/text.js';
import { boundedBody, guardedRequest } from '../../transfer/request.js';
import { DOCUMENT_LIMITS } from './document-text.js';

export const literatureSettings = z.object({
  VARLOOM_LITERATURE_SEARCH: z
    .stringbool({ error: 'expected true or false' })
    .default(false)
    .describe("Whether Europe PMC may be searched by a variant's names, which discloses the variant."),
  VARLOOM_EUROPE_PMC_URL: z
    .url({ protocol: /^https?$/, error: 'expected an http or https URL' })
    .default('https://www.ebi.ac.uk/europepmc/webservices/rest')
    .describe("Europe PMC's REST service, or a mirror of it."),
});

/** Europe PMC allows ten requests a second from one address, and several workers may share that. */
const PAUSE_MS = 250;
const TIMEOUT_MS = 30_000;
const inTurn = pLimit(1);

const searchSchema = z.object({
  hitCount: z.int(),
  resultList: z.object({
    result: z.array(
      z.object({
        pmid: z.string().optional(),
        pmcid: z.string().optional(),
        title: z.string().optional(),
        abstractText: z.string().optional(),
        isOpenAccess: z.string().optional(),
      }),
    ),
  }),
});

export interface Article {
  title: string;
  text: string;
  /** False where only the abstract is open. */
  isFullText: boolean;
}

const BLOCKS = new Set(['p', 'title', 'article-title', 'tr', 'caption', 'h4']);

/** The words of JATS XML or of an abstract's HTML. The references are other papers' words. */
export function markupText(markup: string): string {
  let text = '';
  let skipping = 0;
  const parser = new Parser(
    {
      onopentagname: (name) => void (skipping += Number(name === 'ref-list')),
      ontext: (words) => void (text += skipping > 0 ? '' : words.replace(/\s+/g, ' ')),
      onclosetag(name) {
        skipping -= Number(name === 'ref-list');
        text += BLOCKS.has(name) ? '\n\n' : name === 'td' || name === 'th' ? ' | ' : '';
      },
    },
    { xmlMode: true },
  );
  parser.end(markup);
  return text.trim().slice(0, DOCUMENT_LIMITS.characters);
}

export class EuropePmc {
  constructor(
    private readonly url: string,
    private readonly signal: AbortSignal,
  ) {}

  /** The PubMed ids of the most relevant papers that name the gene and any of the names, and how many there are. */
  async find(
    gene: string,
    names: readonly string[],
    most: number,
  ): Promise<{ pmids: string[]; hits: number }> {
    const phrase = (text: string): string => `"${text.replaceAll('"', '')}"`;
    const query = [gene && phrase(gene), `(${names.map(phrase).join(' OR ')})`, 'SRC:MED']
      .filter(Boolean)
      .join(' AND ');
    const { hitCount, resultList } = await this.search({ query, resultType: 'lite', pageSize: String(most) });
    return { pmids: resultList.result.flatMap(({ pmid }) => pmid ?? []), hits: hitCount };
  }

  async article(pmid: string): Promise<Article> {
    const [found] = (await this.search({ query: `EXT_ID:${pmid} AND SRC:MED`, resultType: 'core' }))
      .resultList.result;
    if (!found) throw new Problem('not_found', `Europe PMC has no paper with the PubMed id ${pmid}.`);
    const title = markupText(found.title ?? '');
    const isOpen = found.isOpenAccess === 'Y' && /^PMC\d+$/.test(found.pmcid ?? '');
    const xml = isOpen ? await this.get(`${found.pmcid}/fullTextXML`) : null;
    return {
      title,
      text: xml ? markupText(xml) : `${title}\n\n${markupText(found.abstractText ?? '')}`,
      isFullText: xml !== null,
    };
  }

  private async search(parameters: Record<string, string>): Promise<z.output<typeof searchSchema>> {
    const answer = await this.get(`search?${new URLSearchParams({ ...parameters, format: 'json' })}`);
    try {
      return searchSchema.parse(JSON.parse(answer!));
    } catch {
      throw new Problem('unavailable', 'Europe PMC gave an answer that is not a list of papers.');
    }
  }

  /** Null for a 404. */
  private get(path: string): Promise<string | null> {
    return inTurn(async () => {
      await sleep(PAUSE_MS);
      const signal = AbortSignal.any([this.signal, AbortSignal.timeout(TIMEOUT_MS)]);
      let cause: string;
      try {
        const { status, body } = await guardedRequest(`${this.url}/${path}`, { trusted: true, signal });
        const content = await boundedBody(body, DOCUMENT_LIMITS.bytes);
        if (status === 404) return null;
        if (status === 200 && content) return decodeText(content);
        cause = content ? `answered with HTTP ${status}` : 'sent too large an answer';
      } catch {
        this.signal.throwIfAborted();
        cause = 'could not be reached';
      }
      throw new Problem('unavailable', `Europe PMC ${cause}.`);
    });
  }
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import PdfPrinter from 'pdfmake';
import { afterAll } from 'vitest';
import { completion } from '../classification-service/support.js';

export function claim(kind, quote, more = {}) {
  return {
    passage: 0,
    quote,
    kind,
    family: null,
    count: 1,
    other_allele: null,
    reported_before: false,
    ...more,
  };
}

export const replying = (reply) => completion({ content: JSON.stringify(reply) });

/** A page is a text, or anything else that pdfmake draws. */
export function pdfOf(pages, more = {}) {
  const content = pages.map((page, at) => ({ stack: [page], pageBreak: at > 0 ? 'before' : undefined }));
  const printer = new PdfPrinter({ Helvetica: { normal: 'Helvetica' } });
  const document = printer.createPdfKitDocument({ content, defaultStyle: { font: 'Helvetica' }, ...more });
  document.end();
  return buffer(document);
}

const servers = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

/** Speaks Europe PMC's REST protocol on the loopback. An article with `body` is open access. */
export async function europePmc(articles) {
  const state = { isDown: false, queries: [] };
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    if (state.isDown) return response.writeHead(503).end();
    const open = articles.find(({ pmid }) => pathname === `/PMC${pmid}/fullTextXML`);
    if (open) return response.end(`<article><body>${open.body}</body></article>`);
    const query = searchParams.get('query');
    state.queries.push(query);
    const wanted = /^EXT_ID:(\d+)/.exec(query)?.[1];
    const result = articles
      .filter(({ pmid }) => !wanted || pmid === wanted)
      .map(({ body, ...article }) => ({
        ...article,
        pmcid: `PMC${article.pmid}`,
        isOpenAccess: body ? 'Y' : 'N',
      }));
    response.end(JSON.stringify({ hitCount: result.length, resultList: { result } }));
  });
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(state, { url: `http://127.0.0.1:${server.address().port}` });
}

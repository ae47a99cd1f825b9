import { Problem } from '../../common/problem.js';
import { decodeText } from '../../common/text.js';
import { ThreadPool } from '../../common/thread-pool.js';
import type { TASKS } from './pdf-thread.js';

export const DOCUMENT_LIMITS = {
  bytes: 25 * 2 ** 20,
  pages: 300,
  characters: 2_000_000,
  seconds: 60,
  megabytes: 512,
};
/** A scan has at most a stamp or a header as text. */
const LEAST_CHARACTERS_A_PAGE = 40;

function refusal(detail: string): Problem {
  return new Problem('invalid_file', detail);
}

/** In a thread of its own, which is ended if the PDF takes too long or too much memory. */
async function pdfPages(content: Buffer, signal?: AbortSignal): Promise<string[]> {
  const { seconds, megabytes, pages: mostPages } = DOCUMENT_LIMITS;
  const thread = new ThreadPool<typeof TASKS>('genomics/literature/pdf-thread.js', 1, { megabytes });
  const deadline = AbortSignal.timeout(seconds * 1000);
  const read = await thread
    .run('read', { content, mostPages }, { signal: signal ? AbortSignal.any([signal, deadline]) : deadline })
    .catch(() => {
      signal?.throwIfAborted();
      throw refusal(
        `The PDF could not be read within ${seconds} seconds and ${megabytes} MB. Attach its text instead.`,
      );
    })
    .finally(() => thread.close());
  if (read === 'encrypted') throw refusal('The PDF is encrypted. Attach a copy without a password.');
  if (read === 'broken') throw refusal('The PDF is damaged or cut short. Download it again.');
  if (read === 'too_long')
    throw refusal(`The PDF has more than ${mostPages} pages. Attach the pages that matter.`);
  if (read.join('').trim().length < LEAST_CHARACTERS_A_PAGE * read.length)
    throw refusal(
      'The PDF has almost no text, so it is probably a scan. Run text recognition (OCR) on it first.',
    );
  return read;
}

/** The pages of a PDF, or of a text in which form feeds part them. */
export async function documentPages(content: Buffer, signal?: AbortSignal): Promise<string[]> {
  const isPdf = content.subarray(0, 1024).includes('%PDF-');
  const pages = isPdf ? await pdfPages(content, signal) : decodeText(content).split('\f');
  if (!isPdf && pages.some((page) => page.includes('\0')))
    throw refusal('The file is neither a PDF nor plain text.');
  if (pages.join('').length > DOCUMENT_LIMITS.characters)
    throw refusal(
      `The document has more than ${DOCUMENT_LIMITS.characters} characters. Attach the part that matters.`,
    );
  return pages.map((page) => page.replaceAll('\0', ''));
}

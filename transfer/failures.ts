import type { IncomingHttpHeaders } from 'node:http';
import { asProblem, Problem } from '../common/problem.js';

const NETWORK_FAULTS: Record<string, string> = {
  ENOTFOUND: 'the host name is unknown',
  EAI_AGAIN: 'the host name could not be looked up',
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection dropped',
  ETIMEDOUT: 'the server stopped answering',
};
const CERTIFICATE_FAULT = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/;
const MAX_RETRY_AFTER_SECONDS = 3600;

export function stalled(): Error {
  return Object.assign(new Error('stalled'), { code: 'ETIMEDOUT' });
}

/** Names a network fault by its code alone, since a library's message may quote the URL and its secrets. */
export function connectionProblem(error: unknown, shownUrl: string): Problem {
  const known = asProblem(error);
  if (known) return known;
  const code = String((error as NodeJS.ErrnoException | undefined)?.code ?? 'network error');
  if (CERTIFICATE_FAULT.test(code)) {
    return new Problem(
      'download_failed',
      `The certificate of ${shownUrl} is not trusted (${code}). ` +
        'If a private authority signed it, the operator can name that in NODE_EXTRA_CA_CERTS.',
    );
  }
  return new Problem('unavailable', `Could not reach ${shownUrl}: ${NETWORK_FAULTS[code] ?? code}.`);
}

/** What an unsuccessful status means: 408, 429 and 5xx are worth retrying, and the rest are final. */
export function statusProblem(
  { status, headers }: { status: number; headers: IncomingHttpHeaders },
  shownUrl: string,
  accessAdvice = 'The file must be public, or the URL signed and not expired.',
): Problem {
  const retryAfterSeconds = parseRetryAfter(headers['retry-after']);
  if (status === 429) {
    return new Problem('rate_limited', `${shownUrl} is limiting requests (HTTP 429).`, { retryAfterSeconds });
  }
  if (status === 408 || status >= 500) {
    return new Problem('unavailable', `${shownUrl} is unavailable (HTTP ${status}).`, { retryAfterSeconds });
  }
  // Azure says 409 where an account allows no anonymous reading.
  if (status === 401 || status === 403 || status === 409) {
    return new Problem(
      'download_failed',
      `Access to ${shownUrl} was denied (HTTP ${status}). ${accessAdvice}`,
    );
  }
  if (status === 404 || status === 410) {
    return new Problem(
      'download_failed',
      `${shownUrl} was not found (HTTP ${status}). Check its spelling. ${accessAdvice}`,
    );
  }
  return new Problem('download_failed', `${shownUrl} answered HTTP ${status} and no file. Check the URL.`);
}

function parseRetryAfter(value: string | undefined): number | undefined {
  if (!value) return undefined;
  const seconds = /^\d+$/.test(value) ? Number(value) : Math.ceil((Date.parse(value) - Date.now()) / 1000);
  return Number.isNaN(seconds) ? undefined : Math.min(Math.max(seconds, 0), MAX_RETRY_AFTER_SECONDS);
}

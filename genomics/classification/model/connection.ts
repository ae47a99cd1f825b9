import OpenAI from 'openai';
import { boundedBody, guardedRequest } from '../../../transfer/request.js';
import { readTransferSettings } from '../../../transfer/settings.js';
import type { ModelSettings } from './settings.js';

const LARGEST_ANSWER_BYTES = 4 << 20;

/** The package's own `fetch` knows no proxy. This one takes the way that downloads and webhooks take. */
function proxiedFetch(timeoutMs: number): typeof fetch {
  const settings = {
    ...readTransferSettings(),
    VARLOOM_DOWNLOAD_STALL_SECONDS: Math.ceil(timeoutMs / 1000) + 1,
  };
  return async (url, init) => {
    const { status, headers, body } = await guardedRequest(String(url), {
      method: 'POST',
      headers: Object.fromEntries(new Headers(init!.headers)),
      body: init!.body as string,
      signal: init!.signal ?? undefined,
      trusted: true,
      settings,
    });
    const bytes = await boundedBody(body, LARGEST_ANSWER_BYTES);
    return new Response(bytes?.length ? bytes : null, {
      status,
      headers: Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]),
    });
  };
}

/** A client that makes one call each time it is asked, with no retries of its own. */
export function modelClient(settings: ModelSettings, timeoutMs: number): OpenAI {
  return new OpenAI({
    // Local servers ignore the key, but the package wants one.
    apiKey: settings.OPENAI_API_KEY ?? 'unused',
    baseURL: settings.OPENAI_BASE_URL,
    fetch: proxiedFetch(timeoutMs),
    // The caller's own time-out comes first.
    timeout: timeoutMs + 1000,
    maxRetries: 0,
    logLevel: 'off',
  });
}

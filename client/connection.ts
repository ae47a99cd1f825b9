import type { z } from 'zod';
import type { ProblemSchema } from '../api/http/problems.js';

export type ProblemDocument = z.infer<typeof ProblemSchema>;

/** An answer other than success. `problem.code` is stable. */
export class VarloomError extends Error {
  constructor(
    readonly problem: ProblemDocument,
    readonly retryAfterSeconds: number | null = null,
  ) {
    super(problem.detail);
    this.name = 'VarloomError';
  }
}

export interface ConnectionOptions {
  /** The gateway, such as `http://127.0.0.1:8080`. */
  url: string;
  apiKey: string;
}

export interface CallOptions {
  signal?: AbortSignal;
  /** Makes a POST safe to repeat. */
  idempotencyKey?: string;
  headers?: Record<string, string>;
}

export type Query = Record<
  string,
  string | number | boolean | readonly (string | number)[] | null | undefined
>;

export function withQuery(path: string, query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
    value == null ? [] : [[name, String(value)]],
  );
  return given.length === 0 ? path : `${path}?${new URLSearchParams(given)}`;
}

/** Calls any route with a key. It uses only `fetch`, so it also works in a browser. */
export class Connection {
  constructor(private readonly options: ConnectionOptions) {}

  async fetch(path: string, init: RequestInit = {}, options: CallOptions = {}): Promise<Response> {
    const { signal, idempotencyKey } = options;
    const headers = {
      authorization: `Bearer ${this.options.apiKey}`,
      ...(idempotencyKey && { 'idempotency-key': idempotencyKey }),
      ...(init.headers as Record<string, string>),
      ...options.headers,
    };
    // To be able to follow a redirect, fetch would keep a copy of a streamed body in memory.
    const response = await fetch(this.options.url.replace(/\/$/, '') + path, {
      ...init,
      headers,
      signal,
      redirect: 'error',
    });
    if (!response.ok) throw await errorOf(response);
    return response;
  }

  async json<Result>(method: string, path: string, body?: unknown, options?: CallOptions): Promise<Result> {
    const content =
      body === undefined
        ? {}
        : { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
    const response = await this.fetch(path, { method, ...content }, options);
    return (response.status === 204 ? undefined : await response.json()) as Result;
  }

  /** Sends one small file as the field `file` of a form. */
  async upload<Result>(
    path: string,
    file: File,
    fields: Record<string, string> = {},
    options?: CallOptions,
  ): Promise<Result> {
    const body = new FormData();
    for (const [name, value] of Object.entries({ ...fields, file })) body.append(name, value);
    return (await (await this.fetch(path, { method: 'POST', body }, options)).json()) as Result;
  }

  /** The data of each server-sent event. */
  async *events<Event>(path: string, options?: CallOptions): AsyncGenerator<Event> {
    const reader = (await this.fetch(path, {}, options))
      .body!.pipeThrough(new TextDecoderStream())
      .getReader();
    try {
      for (let rest = '', read = await reader.read(); !read.done; read = await reader.read()) {
        const lines = (rest + read.value).split('\n');
        rest = lines.pop()!;
        for (const line of lines)
          if (line.startsWith('data: ')) yield JSON.parse(line.slice('data: '.length));
      }
    } finally {
      await reader.cancel().catch(() => {});
    }
  }
}

async function errorOf(response: Response): Promise<VarloomError> {
  const { status, statusText, headers } = response;
  const retryAfter = headers.has('retry-after') ? Number(headers.get('retry-after')) : null;
  if (headers.get('content-type')?.includes('problem+json'))
    return new VarloomError((await response.json()) as ProblemDocument, retryAfter);
  await response.body?.cancel();
  const detail = `The server answered ${status} ${statusText}, and not as Varloom does.`;
  return new VarloomError(
    { type: 'about:blank', title: statusText, status, code: 'unexpected_answer', detail, errors: [] },
    retryAfter,
  );
}

import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Random } from '../../common/random.js';

const FAILURE_RATE = 0.4;
const PROPOSES_NOTHING = { proposals: [], disputes: [], summary: '' };

/** Loopback stand-ins for an S3 bucket holding one file and for a model, which fail at random when told to. */
export class UnreliableServers {
  failing = false;
  readonly failures = { dropped_download: 0, failed_model_call: 0 };
  /** Called for a download of `held.vcf`, which is begun and never finished. */
  onHeldDownload: () => void = () => {};
  private readonly server = createServer((request, response) => {
    request
      .resume()
      .on('end', () => (request.method === 'POST' ? this.model(response) : this.file(request, response)));
  });

  constructor(
    private readonly content: Buffer,
    private readonly random: Random,
  ) {}

  /** Gives the settings that point Varloom at them. */
  async start(): Promise<Record<string, string>> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    const origin = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return {
      AWS_ENDPOINT_URL_S3: origin,
      OPENAI_BASE_URL: `${origin}/v1`,
      OPENAI_API_KEY: 'unused',
      VARLOOM_MODELS: 'stand-in',
    };
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private fails(kind: keyof UnreliableServers['failures']): boolean {
    const fails = this.failing && this.random.next() < FAILURE_RATE;
    if (fails) this.failures[kind]++;
    return fails;
  }

  private file(request: IncomingMessage, response: ServerResponse): void {
    const start = Number(/bytes=(\d+)-/.exec(request.headers.range ?? '')?.[1] ?? 0);
    const rest = this.content.subarray(start);
    if (start > 0)
      response.setHeader('content-range', `bytes ${start}-${this.content.length - 1}/${this.content.length}`);
    response.writeHead(start > 0 ? 206 : 200, { etag: '"1"', 'content-length': rest.length });
    const half = rest.subarray(0, rest.length >> 1);
    if (request.url!.endsWith('held.vcf')) response.write(half, () => this.onHeldDownload());
    else if (this.fails('dropped_download')) response.write(half, () => response.destroy());
    else response.end(rest);
  }

  private model(response: ServerResponse): void {
    response.setHeader('content-type', 'application/json');
    if (this.fails('failed_model_call')) {
      response
        .writeHead(this.random.pick([429, 500, 503]), { 'retry-after': '1' })
        .end('{"error":{"message":"down"}}');
      return;
    }
    const message = { role: 'assistant', content: JSON.stringify(PROPOSES_NOTHING) };
    response.end(
      JSON.stringify({ model: 'stand-in', choices: [{ index: 0, finish_reason: 'stop', message }] }),
    );
  }
}

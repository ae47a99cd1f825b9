import { get } from 'node:http';

// One account's clients, in a process of their own so that their downloads do not slow the stopwatch.

const CLIENTS_PER_PATH = 3;

const [url, apiKey, ...paths] = process.argv.slice(2);
const answers: Record<string, Record<string, number>> = {};

function download(path: string, onBytes: (count: number) => void): Promise<number> {
  return new Promise((done, fail) => {
    get(url + path, { headers: { Authorization: `Bearer ${apiKey}` } }, (response) =>
      response
        .on('data', (chunk: Buffer) => onBytes(chunk.length))
        .on('end', () => done(response.statusCode!))
        .on('error', fail),
    ).on('error', fail);
  });
}

async function repeat(path: string): Promise<never> {
  for (const counts = (answers[path] ??= { bytes: 0 }); ;) {
    const status = await download(path, (count) => (counts.bytes += count));
    counts[status] = (counts[status] ?? 0) + 1;
  }
}

process.once('message', () => process.send!(answers, () => process.exit()));
await Promise.all(paths.flatMap((path) => Array.from({ length: CLIENTS_PER_PATH }, () => repeat(path))));

import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/**
 * Serves `files` (a Map of path to bytes) with ranges and entity tags until the test ends. `interfere(request,
 * response, bytes)` may answer in its place, and then returns true.
 */
export async function serveFiles(files, interfere = () => false) {
  const requests = [];
  const tags = new WeakMap();
  const server = createServer((request, response) => {
    const content = files.get(request.url);
    const range = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? '');
    requests.push({
      path: request.url,
      start: range ? Number(range[1]) : null,
      end: range?.[2] ? Number(range[2]) : null,
    });
    if (content === undefined) return response.writeHead(404).end();
    if (!tags.has(content)) tags.set(content, `"${createHash('sha1').update(content).digest('hex')}"`);
    const start = Number(range?.[1] ?? 0);
    const bytes = content.subarray(start, range?.[2] ? Number(range[2]) + 1 : undefined);
    response.statusCode = range ? 206 : 200;
    response.setHeader('etag', tags.get(content)).setHeader('content-length', bytes.length);
    if (range)
      response.setHeader('content-range', `bytes ${start}-${start + bytes.length - 1}/${content.length}`);
    if (!interfere(request, response, bytes)) response.end(bytes);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

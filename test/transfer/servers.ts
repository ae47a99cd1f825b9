import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { temporaryDirectory } from '../support/temporary.js';

/** A loopback server for the length of one test. `requests` holds what it was asked. */
export async function serve(handler, tls = null) {
  const requests = [];
  const server = (tls ? https.createServer(tls) : http.createServer()).on('request', (request, response) => {
    requests.push(request);
    handler(request, response, requests.length);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();
  const host = `127.0.0.1:${port}`;
  return { port, host, origin: `${tls ? 'https' : 'http'}://${host}`, requests };
}

/** Answers as a file server does, ranges included. With `cutAfter` it drops the connection after so many bytes. */
export function sendFile(request, response, content, { headers = { etag: '"1"' }, cutAfter, stall } = {}) {
  const start = Number(/bytes=(\d+)-/.exec(request.headers.range ?? '')?.[1] ?? 0);
  const range =
    start > 0 ? { 'content-range': `bytes ${start}-${content.length - 1}/${content.length}` } : {};
  if (start > 0 && start >= content.length) return response.writeHead(416).end();
  response.writeHead(start > 0 ? 206 : 200, {
    ...headers,
    ...range,
    'content-length': content.length - start,
  });
  if (cutAfter === undefined || start + cutAfter >= content.length)
    return response.end(content.subarray(start));
  response.write(content.subarray(start, start + cutAfter), () => stall || response.socket.end());
}

/** A certificate for 127.0.0.1 and `files.test` that is its own authority. */
export function selfSignedCertificate() {
  const directory = temporaryDirectory();
  const [keyFile, certFile] = [join(directory, 'key.pem'), join(directory, 'cert.pem')];
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=files.test';
  const names = ['subjectAltName=IP:127.0.0.1,DNS:files.test', 'basicConstraints=CA:FALSE'].flatMap(
    (extension) => ['-addext', extension],
  );
  execFileSync('openssl', [...request.split(' '), ...names, '-keyout', keyFile, '-out', certFile], {
    stdio: 'ignore',
  });
  return { key: readFileSync(keyFile), cert: readFileSync(certFile), certFile };
}

import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findProgram } from '../../common/programs.js';
import { writeDemoVcf } from '../../genomics/reference/demo/index.js';
import { temporaryDirectory } from '../support/temporary.js';
import { sendFile, serve } from '../transfer/servers.js';

export const run = promisify(execFile);

export async function demoVcf() {
  const path = join(temporaryDirectory(), 'family.vcf');
  await writeDemoVcf(path);
  return { path, content: readFileSync(path) };
}

/** Runs the Temporal CLI against the service, as an operator would. */
export async function temporalCli(service, ...args) {
  return (await run(findProgram('temporal'), [...args, '--address', service.temporalAddress])).stdout;
}

export function filesIn(folder) {
  try {
    return readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => entry.name);
  } catch (error) {
    if (error.code === 'ENOENT') return [];
    throw error;
  }
}

/** Serves the first bytes of a file and then waits, which holds a job in its `stage` step until `release`. */
export async function heldDownload(content, tls) {
  const waiting = [];
  let released = false;
  const server = await serve((request, response) => {
    if (released) return sendFile(request, response, content);
    sendFile(request, response, content, { cutAfter: 100, stall: true });
    waiting.push(response);
  }, tls);
  const release = () => {
    released = true;
    for (const response of waiting) response.destroy();
  };
  return { url: `${server.origin}/held.vcf?signature=very-secret`, requests: server.requests, release };
}

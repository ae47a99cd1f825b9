import { pipeline } from 'node:stream/promises';
import { asProblem, messageOf, type ProblemData } from '../../../common/problem.js';
import { readAlone } from '../variant-tables.js';
import { exportContent, type ExportRequest } from './content.js';

// The process that makes one export. It writes the file to stdout, and reads the files that it was started with.

export interface ExportOrder {
  request: ExportRequest;
  scratch: string;
}

export type ExportFailure = { problem: ProblemData } | { fault: string };

const [TABLE, VCF] = ['/dev/fd/4', '/dev/fd/5'];

process.once('disconnect', () => process.kill(process.pid, 'SIGKILL'));
// The gateway decides when an export ends, so that one in progress outlasts a Ctrl-C while it drains.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});

process.once('message', async ({ request, scratch }: ExportOrder) => {
  try {
    await readAlone(
      TABLE,
      (statement) => pipeline(exportContent(statement, request, { vcf: VCF, scratch }), process.stdout),
      scratch,
    );
    process.exit(0);
  } catch (error) {
    const problem = asProblem(error);
    const failure: ExportFailure = problem ? { problem: problem.data } : { fault: messageOf(error) };
    process.send!(failure, () => process.exit(1));
  }
});

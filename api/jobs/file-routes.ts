import { pipeline } from 'node:stream/promises';
import type { Request } from 'express';
import { z } from 'zod';
import { Problem } from '../../common/problem.js';
import type { ByteRange } from '../../storage/blobs/blob-store.js';
import { readChecked } from '../../storage/blobs/checked.js';
import { type Route, route } from '../http/route.js';
import { ownJob } from './own-job.js';
import { JobParams } from './schemas.js';

const UNSATISFIABLE = -1;

/** The one range to send. A malformed or stale request for a range, or one for several, gets the whole file. */
function requestedRange(
  request: Request,
  bytes: number,
  etag: string,
): ByteRange | undefined | typeof UNSATISFIABLE {
  if ((request.get('if-range') ?? etag) !== etag) return undefined;
  const ranges = request.range(bytes, { combine: true });
  if (ranges === UNSATISFIABLE) return ranges;
  return typeof ranges === 'object' && ranges.type === 'bytes' && ranges.length === 1 ? ranges[0] : undefined;
}

export const jobFileRoutes: Route[] = [
  route(
    {
      method: 'get',
      path: '/jobs/:id/files/:name',
      tag: 'Jobs',
      summary: "Download one of a job's files, whole or by range",
      params: JobParams.extend({ name: z.string().describe('A `name` of `files[]`.') }),
      replies: { 200: 'application/octet-stream', 206: 'application/octet-stream' },
      audit: 'job.download',
    },
    async (context) => {
      const { services, params, request, response } = context;
      const file = (await ownJob(context, params.id)).files.find(({ name }) => name === params.name);
      if (file === undefined)
        throw new Problem('not_found', 'The job has no file of that name. Its files[] lists those it has.');

      const etag = `"${file.sha256}"`;
      const range = requestedRange(request, file.bytes, etag);
      if (range === UNSATISFIABLE) {
        response.set('Content-Range', `bytes */${file.bytes}`);
        throw new Problem(
          'range_not_satisfiable',
          `The range lies outside the file, which has ${file.bytes} bytes.`,
        );
      }
      const content = request.method === 'HEAD' ? [] : await readChecked(services.blobs, file, range);
      // Never the type that the name suggests: an uploaded page must not run as ours.
      response
        .attachment(file.name)
        .type(file.kind === 'qc' && file.name.endsWith('.json') ? 'json' : 'application/octet-stream');
      response.set({
        ETag: etag,
        'Accept-Ranges': 'bytes',
        'Content-Length': String(range ? range.end - range.start + 1 : file.bytes),
      });
      if (range) response.status(206).set('Content-Range', `bytes ${range.start}-${range.end}/${file.bytes}`);
      await pipeline(content, response);
    },
  ),
];

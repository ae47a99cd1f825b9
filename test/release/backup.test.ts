import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { varloom } from '../support/cli.js';
import { startService } from '../support/service.js';
import { temporaryDirectory } from '../support/temporary.js';
import { FIXTURES, recorded, RELEASES } from './support.js';

/** A draft's wording and checks are computed on each read, and may improve. */
const COMPUTED = ['created_at', 'methods', 'limitations', 'disclaimer', 'warnings', 'reviewers'];

function storedPart(path, answer) {
  if (!/\/(report|case)$/.test(path)) return answer;
  const stored = Object.fromEntries(Object.entries(answer).filter(([field]) => !COMPUTED.includes(field)));
  // A countersignature without a comment used to erase the one before it.
  for (const finding of stored.findings ?? []) if (finding.comment === null) delete finding.comment;
  return stored;
}

describe.each(RELEASES)('a backup of release %s', (release) => {
  const answers = recorded(release, 'answers');
  const jobs = Object.values(answers).filter(({ steps }) => steps);
  let api;

  beforeAll(async () => {
    const [backup, home] = [temporaryDirectory(), temporaryDirectory()];
    execFileSync('tar', ['-xzf', join(FIXTURES, release, 'backup.tar.gz'), '-C', backup]);
    const env = { VARLOOM_HOME: home, DATABASE_URL: '', VARLOOM_BLOB_STORE: '' };
    expect(await varloom(['restore', backup], { env })).toMatchObject({ code: 0 });
    api = await (await startService({ home })).client({ holder: 'reviewer-3', reviewer: true });
  }, 300_000);

  it('gives every answer that the release gave', async () => {
    for (const [path, answer] of Object.entries(answers))
      expect.soft((await api.get(path)).body, path).toMatchObject(storedPart(path, answer));
  });

  it('has every file, byte for byte', async () => {
    const files = jobs.flatMap(({ job_id, files }) => files.map((file) => ({ job_id, ...file })));
    expect(files.length).toBeGreaterThan(jobs.length);
    for (const { job_id, name, sha256 } of files) {
      const bytes = await api.download(job_id, name);
      expect(createHash('sha256').update(bytes).digest('hex'), name).toBe(sha256);
    }
  });

  it('has a bundle that annotates and classifies, and reviews that can be carried on', async () => {
    const [{ job_id }] = jobs;
    const later = await api.waitFor((await api.post(`/jobs/${job_id}/reanalyze`)).body.job_id);
    expect(later).toMatchObject({ status: 'completed', reference: { id: jobs[0].reference.id } });
    expect((await api.get(`/jobs/${job_id}/candidates`)).body.candidates[0].variant.gene).toBe('DEMO1');

    const signed = Object.values(answers).find(({ review }) => review?.revision > 0);
    const again = await api.post('/api/analyze/classify-variant', signed.request);
    expect(again.body.classification).toBe(signed.classification);
    const { body } = await api.post(`/api/classifications/${signed.classification_id}/review`, {
      decision: 'override',
      changes: [{ code: 'PS3', reason: 'A functional study.' }],
    });
    expect(body.review.history).toMatchObject([...signed.review.history, { reviewer: 'reviewer-3' }]);
  });
});

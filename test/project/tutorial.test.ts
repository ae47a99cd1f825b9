import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../common/paths.js';
import { pagesOf } from '../reports/support.js';
import { sharedHome } from '../support/bundles.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { eventually, startProcess } from '../support/service.js';
import { temporaryDirectory } from '../support/temporary.js';

const blocksOf = (page) =>
  [...readFileSync(join(PACKAGE_ROOT, page), 'utf8').matchAll(/```sh\n(.*?)```/gs)].map(([, block]) => block);

const run = (script, env) =>
  promisify(execFile)('bash', ['-eo', 'pipefail', '-c', script], {
    cwd: PACKAGE_ROOT,
    env: { ...process.env, ...env },
  });

it("the tutorial's commands lead to an issued report and its amendment", { timeout: 300_000 }, async () => {
  const [start, ...steps] = blocksOf('docs/tutorial.md');
  expect(start).toContain('VARLOOM_OFFLINE=true npm start');
  const home = temporaryDirectory();
  const service = await startProcess(['serve', '--port', '0'], { VARLOOM_HOME: home });
  await eventually(() => service.stdout.includes('Example job'), 'the example job');
  const script = steps
    .join('')
    .replace('/tmp/varloom-tutorial', home)
    .replace('http://127.0.0.1:8090', service.announced('API'));
  const { stdout } = await run(script, { TMPDIR: temporaryDirectory() });

  const texts = [];
  for (const path of stdout.match(/\S+\.pdf$/gm)) texts.push((await pagesOf(readFileSync(path))).join(' '));
  expect(texts).toEqual([
    expect.stringMatching(/version 1.*Positive.*DEMO1 c\.209C>A.*De novo/),
    expect.stringMatching(/version 2.*four months.*The referral was corrected/),
  ]);
});

describeWithData('the README', () => {
  it('has commands that run with no server', async () => {
    const [first, ...rest] = blocksOf('README.md');
    expect(first.match(/^\w+ \w+/gm)).toEqual(['npm start', 'npm test']);
    const annotated = join(temporaryDirectory(), 'annotated.vcf.gz');
    const script = rest
      .join('')
      .replace('calls.vcf.gz', sharedData('cases/trios/ceph.GRCh38.vcf.gz'))
      .replace('annotated.vcf.gz', annotated);
    const { stdout } = await run(script, { VARLOOM_HOME: await sharedHome('GRCh38') });
    expect(gunzipSync(readFileSync(annotated)).toString()).toContain('CSQ=');
    expect(JSON.parse(stdout).classification).toBe('Pathogenic');
  });
});

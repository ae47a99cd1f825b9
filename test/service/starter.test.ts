import { expect, it } from 'vitest';
import { serveFiles } from '../reference/loopback-server.js';
import { providerFiles } from '../reference/provider-files.js';
import { Api, eventually, startProcess } from '../support/service.js';
import { describeWithData } from '../support/shared-data.js';
import { temporaryDirectory } from '../support/temporary.js';

describeWithData('a first start that can reach the providers', () => {
  it('installs the starter profile and runs its example on it', { timeout: 300_000 }, async () => {
    const mirror = await serveFiles(providerFiles('GRCh38'));
    const env = {
      VARLOOM_HOME: temporaryDirectory(),
      VARLOOM_OFFLINE: 'false',
      VARLOOM_REFERENCE_MIRROR: mirror.url,
    };
    const service = await startProcess(['serve', '--port', '0'], env);
    await eventually(() => service.stdout.includes('Example job'), 'the example job');
    expect(service.stdout).toMatch(/Example job completed: ([1-9]\d*) of \1 records annotated from bundle/);
    const { body } = await new Api(service.announced('API'), /vlk_\w+/.exec(service.stdout)[0]).get('/jobs');
    expect(body.jobs[0].reference).toMatchObject({ profile: 'starter', synthetic: false });
  });
});

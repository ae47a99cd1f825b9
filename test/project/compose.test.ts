import { spawnSync } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ALL_SETTINGS } from '../../cli/configuration.js';
import { PACKAGE_ROOT } from '../../common/paths.js';
import { findProgram } from '../../common/programs.js';
import { readSettings } from '../../common/settings.js';
import { temporaryDirectory } from '../support/temporary.js';

function composeConfig(dotEnv) {
  const cwd = temporaryDirectory();
  copyFileSync(join(PACKAGE_ROOT, 'docker-compose.yml'), join(cwd, 'docker-compose.yml'));
  writeFileSync(join(cwd, '.env'), dotEnv);
  return spawnSync(findProgram('docker-compose'), ['config', '--format', 'json'], {
    cwd,
    env: {},
    encoding: 'utf8',
  });
}

it('docker-compose.yml is valid, and gives Varloom settings that it accepts', () => {
  const { services } = JSON.parse(composeConfig('POSTGRES_PASSWORD=one\nS3_SECRET_KEY=two\n').stdout);
  expect(readSettings(ALL_SETTINGS, services.worker.environment)).toMatchObject({
    DATABASE_URL: 'postgres://varloom:one@postgres:5432/varloom',
    VARLOOM_S3_SECRET_ACCESS_KEY: 'two',
  });
  expect(services.worker.ports).toBeUndefined();
});

it('docker-compose.yml has no default secret', () => {
  expect(composeConfig('POSTGRES_PASSWORD=one\n').stderr).toContain('set S3_SECRET_KEY');
  expect(composeConfig('S3_SECRET_KEY=two\n').stderr).toContain('set POSTGRES_PASSWORD');
});

it('docker-compose.yml lets only the gateway and the workers reach the blob store', () => {
  const { services, networks } = JSON.parse(
    composeConfig('POSTGRES_PASSWORD=one\nS3_SECRET_KEY=two\n').stdout,
  );
  const reaching = Object.keys(services).filter((name) =>
    Object.keys(services[name].networks).some((network) => network in services.s3.networks),
  );
  expect(reaching.sort()).toEqual(['api', 's3', 'worker']);
  expect(networks.blobs.internal).toBe(true);
});

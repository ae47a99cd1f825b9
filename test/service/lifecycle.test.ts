import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { describe, expect, it } from 'vitest';
import { isRunning } from '../../common/processes.js';
import { varloom } from '../support/cli.js';
import { Api, eventually, startProcess } from '../support/service.js';
import { temporaryDirectory } from '../support/temporary.js';
import { run } from './support.js';

const home = join(temporaryDirectory(), "a user's home");
const serverIds = () =>
  ['postgres', 'temporal'].map(
    (name) => JSON.parse(readFileSync(join(home, `run/${name}.json`), 'utf8')).pid,
  );
const serve = (inHome = home) =>
  startProcess(['serve', '--port', '0'], { VARLOOM_HOME: inHome, VARLOOM_METRICS_PORT: '0' });

describe('one home, from its first start to its restoration elsewhere', () => {
  let service, key, jobId;
  const api = () => new Api(service.announced('API'), key);

  it('prints a key and a curl line that works, and runs an example', async () => {
    service = await serve();
    await eventually(() => service.stdout.includes('Example job'), 'the example job');
    expect(service.stdout).toMatch(
      /Example job completed: [1-9]\d* of \d+ records annotated from the synthetic demo genome/,
    );
    key = /vlk_\w+/.exec(service.stdout)[0];
    jobId = JSON.parse(
      (await run('sh', ['-c', /curl .*\/jobs\/upload/.exec(service.stdout)[0]])).stdout,
    ).job_id;
    expect((await api().waitFor(jobId)).status).toBe('completed');
    expect((await fetch(service.announced('Temporal UI'))).status).toBe(200);
    expect(await (await fetch(service.announced('Metrics'))).text()).toContain(
      'varloom_jobs{status="completed"} 2',
    );
  });

  it('closes the database to anyone without the password file', async () => {
    const [port] = JSON.parse(readFileSync(join(home, 'run/postgres.json'), 'utf8')).ports;
    const stranger = new pg.Client({
      host: '127.0.0.1',
      port,
      user: 'varloom',
      password: 'guess',
      database: 'postgres',
    });
    await expect(stranger.connect()).rejects.toThrow('password authentication failed');
    for (const path of [home, join(home, 'postgres/password')]) expect(statSync(path).mode & 0o077).toBe(0);
  });

  it('finishes an accepted job after everything is killed', async () => {
    jobId = (await api().upload({ file: { path: join(home, 'example.vcf') }, snv_annotation: true })).body
      .job_id;
    await service.stop('SIGKILL');
    for (const pid of serverIds()) process.kill(pid, 'SIGKILL');
    service = await serve();
    expect((await api().waitFor(jobId)).status).toBe('completed');
    expect(service.stdout).not.toContain('vlk_');
  });

  it('takes over the servers of a killed process, and stops them on Ctrl-C', async () => {
    const servers = serverIds();
    await service.stop('SIGKILL');
    service = await serve();
    expect(serverIds()).toEqual(servers);
    expect(await service.stop('SIGINT')).toBe(0);
    expect(servers.filter(isRunning)).toEqual([]);
  });

  it('is restored from a backup into a new home, unless the backup is damaged', async () => {
    const [backup, restored] = [temporaryDirectory(), temporaryDirectory()];
    const command = (args, inHome) => varloom(args, { env: { ...service.env, VARLOOM_HOME: inHome } });
    expect(await command(['backup', backup], home)).toMatchObject({ code: 0 });
    expect(await command(['restore', backup], restored)).toMatchObject({ code: 0 });
    expect((await command(['restore', backup], restored)).stderr).toContain('not empty');

    service = await serve(restored);
    const job = await api().waitFor(jobId);
    expect((await api().get(`/jobs/${jobId}/variants?limit=1`)).body.total).toBe(job.counts.records);
    expect(await api().download(jobId, 'example.vcf')).toEqual(readFileSync(join(home, 'example.vcf')));

    writeFileSync(join(backup, 'blobs/jobs', jobId, 'inputs/file'), 'damaged');
    expect((await command(['restore', backup], temporaryDirectory())).stderr).toContain(
      'inputs/file is damaged',
    );
  });
});

it('refuses to start on a bad setting, and names it', async () => {
  const { code, stderr } = await varloom(['serve'], {
    env: { VARLOOM_HOME: home, VARLOOM_MAX_SAMPLES: 'many' },
  });
  expect([code, stderr]).toEqual([1, expect.stringContaining('VARLOOM_MAX_SAMPLES')]);
});

it('says in doctor what is missing and how to get it', async () => {
  const env = {
    VARLOOM_HOME: home,
    PATH: temporaryDirectory(),
    VARLOOM_TOOLS_DIR: temporaryDirectory(),
    TEMPORAL_ADDRESS: '',
  };
  const { code, stdout } = await varloom(['doctor'], { env });
  expect(code).toBe(1);
  expect(stdout).toMatch(/^temporal +missing .*temporalio-cli$/m);
  expect(stdout).toMatch(/^bwa +missing .*apt-get install .*bwa/m);
});

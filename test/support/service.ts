import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, openAsBlob, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll } from 'vitest';
import { openDatabase } from '../../storage/database.js';
import { varloom, VARLOOM_BIN } from './cli.js';
import { temporaryDirectory } from './temporary.js';

/** A developer's own settings must not point a test at their database, model or buckets. */
const CLEAN_ENV = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) =>
      /^(VARLOOM_(?!TOOLS_DIR)|DATABASE_URL|TEMPORAL_|OPENAI_|AWS_|AZURE_|GOOGLE_)/.test(name),
    )
    .map((name) => [name, '']),
);

const running = new Set();

afterAll(() => Promise.all([...running].map((process) => process.stop())));

export async function eventually(probe, what = 'the condition', seconds = 100) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(100)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${what}`);
}

/** Calls the HTTP API with one key. Each call gives `{ status, headers, body }`. */
export class Api {
  constructor(url, key) {
    Object.assign(this, { url, key });
  }

  fetch(path, { headers, ...init } = {}) {
    return fetch(this.url + path, { ...init, headers: { authorization: `Bearer ${this.key}`, ...headers } });
  }

  async request(method, path, body, headers = {}) {
    const json = body !== undefined && !(body instanceof FormData);
    const response = await this.fetch(path, {
      method,
      body: json ? JSON.stringify(body) : body,
      headers: { ...(json && { 'content-type': 'application/json' }), ...headers },
    });
    const text = await response.text();
    const isJson = /json/.test(response.headers.get('content-type') ?? '');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }

  get = (path, headers) => this.request('GET', path, undefined, headers);
  post = (path, body, headers) => this.request('POST', path, body, headers);
  put = (path, body, headers) => this.request('PUT', path, body, headers);
  patch = (path, body, headers) => this.request('PATCH', path, body, headers);
  delete = (path) => this.request('DELETE', path);

  /** A field is text, `{ path }` or `{ name, content }`, or a list of those to repeat it. */
  async upload(fields, { path = '/jobs/upload', headers } = {}) {
    const form = new FormData();
    const parts = Object.entries(fields).flatMap(([field, values]) =>
      [values].flat().map((value) => [field, value]),
    );
    for (const [field, value] of parts) {
      if (value.path) form.append(field, await openAsBlob(value.path), value.name ?? basename(value.path));
      else if (value.content !== undefined)
        form.append(field, new Blob([value.content]), value.name ?? 'input.vcf');
      else form.append(field, String(value));
    }
    return this.post(path, form, headers);
  }

  /** Waits until the job has one of the statuses, by default until it ends. */
  waitFor(jobId, statuses = ['completed', 'failed', 'cancelled']) {
    const probe = async () => {
      const { body } = await this.get(`/jobs/${jobId}`);
      return statuses.includes(body.status) && body;
    };
    return eventually(probe, `job ${jobId} to be ${statuses.join(' or ')}`);
  }

  /** Uploads, and gives the job once it has ended. */
  async runJob(fields, options) {
    const { status, body } = await this.upload(fields, options);
    if (status !== 202) throw new Error(`Upload refused: ${JSON.stringify(body)}`);
    return this.waitFor(body.job_id);
  }

  async download(jobId, name) {
    return Buffer.from(await (await this.fetch(`/jobs/${jobId}/files/${name}`)).arrayBuffer());
  }
}

/** Starts `varloom serve`, `api` or `worker`. It is stopped when the test file ends. */
export async function startProcess(args, env) {
  const fullEnv = { ...CLEAN_ENV, VARLOOM_OFFLINE: 'true', VARLOOM_DRAIN_SECONDS: '2', ...env };
  const child = spawn(process.execPath, [VARLOOM_BIN, ...args], { env: { ...process.env, ...fullEnv } });
  const exited = once(child, 'exit');
  const started = {
    child,
    env: fullEnv,
    home: env.VARLOOM_HOME,
    stdout: '',
    stderr: '',
    /** The value of a line of the start-up banner. */
    announced: (name) => new RegExp(`^ +${name}: +(\\S+)`, 'm').exec(started.stdout)?.[1],
    async stop(signal = 'SIGTERM') {
      running.delete(started);
      child.kill(signal);
      return (await exited)[0];
    },
  };
  running.add(started);
  child.stdout.on('data', (chunk) => (started.stdout += chunk));
  child.stderr.on('data', (chunk) => (started.stderr += chunk));
  await eventually(() => started.announced('Home') || child.exitCode !== null, 'varloom to start', 200);
  if (child.exitCode !== null) throw new Error(`varloom ${args[0]} ended:\n${started.stderr}`);
  return started;
}

/**
 * The whole service on its own real PostgreSQL and Temporal. `bundlesFrom` is a home whose reference data it gets.
 * `service.api` has a pro key, and `service.client(flags)` makes another.
 */
export async function startService({
  bundlesFrom,
  home = temporaryDirectory(),
  env = {},
  role = ['serve', '--no-welcome'],
} = {}) {
  if (bundlesFrom && !existsSync(join(home, 'bundles')))
    cpSync(join(bundlesFrom, 'bundles'), join(home, 'bundles'), { recursive: true });
  const service = await startProcess([...role, '--port', '0'], { VARLOOM_HOME: home, ...env });
  service.url = service.announced('API');
  service.temporalAddress = service.announced('Temporal');
  service.databaseUrl = () => {
    const [port] = JSON.parse(readFileSync(join(home, 'run/postgres.json'), 'utf8')).ports;
    return `postgres://varloom:${readFileSync(join(home, 'postgres/password'), 'utf8')}@127.0.0.1:${port}/postgres`;
  };
  service.query = async (text) => {
    const database = openDatabase(service.databaseUrl());
    return database.query(text).finally(() => database.end());
  };
  service.command = (args, options) =>
    varloom(args, { ...options, env: { ...service.env, ...options?.env } });
  service.client = async ({ account = 'lab', tier = 'pro', holder, reviewer, admin } = {}) => {
    const flags = [
      ...(holder ? ['--holder', holder] : []),
      ...(reviewer ? ['--reviewer'] : []),
      ...(admin ? ['--admin'] : []),
    ];
    const { code, stdout, stderr } = await service.command([
      'keys',
      'create',
      '--account',
      account,
      '--tier',
      tier,
      ...flags,
    ]);
    if (code !== 0) throw new Error(stderr);
    return new Api(service.url, stdout.trim());
  };
  service.api = await service.client();
  return service;
}

import { type Command, Option } from 'commander';
import type { VarloomClient } from '../../client/client.js';
import { JOB_STATUSES, type JobStatus } from '../../common/job-state.js';
import { Problem } from '../../common/problem.js';
import { printRows } from '../table.js';
import { type ServerOptions, withClient, withServerOptions } from './server.js';
import { followJob } from './submit.js';

const CONTROLS = ['cancel', 'pause', 'resume', 'retry'] as const;
const ACTIONS = [...CONTROLS, 'delete', 'wait'] as const;

type JobsOptions = ServerOptions & { status?: JobStatus; limit: string; json?: boolean } & Partial<
    Record<(typeof ACTIONS)[number], boolean>
  >;

async function list(client: VarloomClient, { status, limit, json }: JobsOptions): Promise<void> {
  const { jobs, total } = await client.jobs.list({ status, limit: Number(limit) });
  if (json) return console.log(JSON.stringify(jobs, null, 2));
  printRows(
    jobs.map(({ job_id, status, step, progress, created_at, sample_name }) => ({
      job_id,
      status,
      step,
      progress: `${Math.round(100 * progress)}%`,
      created_at,
      sample_name,
    })),
  );
  if (jobs.length < total || total === 0) console.error(`${jobs.length} of ${total} jobs`);
}

async function actOn(client: VarloomClient, id: string, options: JobsOptions): Promise<void> {
  if (options.delete) return client.jobs.delete(id);
  for (const action of CONTROLS) if (options[action]) await client.jobs.control(id, action);
  if (options.wait) await followJob(client, id);
  else console.log(JSON.stringify(await client.jobs.get(id), null, 2));
}

export function registerJobs(program: Command): void {
  const command = withServerOptions(program.command('jobs'))
    .description("list a server's jobs, or show or act on one")
    .argument('[job]')
    .addOption(new Option('--status <status>', 'list only these').choices(JOB_STATUSES))
    .option('--limit <count>', 'how many to list', '50')
    .option('--json', 'print the list as JSON');
  for (const action of ACTIONS)
    command.option(`--${action}`, action === 'wait' ? 'follow the job to its end' : `${action} the job`);
  command.action((id: string | undefined, options: JobsOptions) => {
    const action = ACTIONS.find((name) => options[name]);
    if (id === undefined && action !== undefined)
      throw new Problem('invalid_request', `--${action} needs a job's id.`);
    return withClient(options, (client) =>
      id === undefined ? list(client, options) : actOn(client, id, options),
    );
  });
}

import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Queue, QUEUES } from '../../workflows/queues.js';
import type { Roles } from '../service/run-service.js';

function port(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Give a port from 0 to 65535.');
}

function queues(text: string): Queue[] {
  const names = [...new Set(text.split(',').map((name) => name.trim()))] as Queue[];
  if (names.every((name) => QUEUES.includes(name))) return names;
  throw new InvalidArgumentError(`The queues are ${QUEUES.join(', ')}.`);
}

const portOption = (): Option =>
  new Option('--port <number>', "the gateway's port; 0 takes any free one").argParser(port);

async function run(roles: Roles): Promise<void> {
  const { runService } = await import('../service/run-service.js');
  await runService(roles);
}

export function register(program: Command): void {
  program
    .command('serve')
    .description(
      'run the gateway and a worker, with a private Temporal and PostgreSQL unless others are named',
    )
    .addOption(portOption())
    .option('--no-welcome', 'skip what a first start does: reference data, a key and an example job')
    .action(({ port, welcome }: { port?: number; welcome: boolean }) =>
      run({ gateway: { port }, queues: QUEUES, welcome }),
    );

  program
    .command('api')
    .description('run only the gateway')
    .addOption(portOption())
    .action(({ port }: { port?: number }) => run({ gateway: { port }, queues: [], welcome: false }));

  program
    .command('worker')
    .description('run only a worker')
    .option('--queues <names>', `some of ${QUEUES.join(',')} (default: all)`, queues)
    .action((options: { queues?: Queue[] }) =>
      run({ gateway: null, queues: options.queues ?? QUEUES, welcome: false }),
    );
}

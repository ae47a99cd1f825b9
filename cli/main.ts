import { Command } from 'commander';
import { PACKAGE } from '../common/package.js';
import { asProblem } from '../common/problem.js';

interface CommandModule {
  register(program: Command): void;
}

/** Loaded on demand, so that `varloom annotate` does not pay for Temporal, Express or DuckDB. */
const COMMAND_MODULES: [names: string[], load: () => Promise<CommandModule>][] = [
  [['serve', 'api', 'worker'], () => import('./commands/serve.js')],
  [['keys', 'accounts', 'audit'], () => import('./commands/accounts.js')],
  [['data'], () => import('./commands/data.js')],
  [['annotate'], () => import('./commands/annotate.js')],
  [['classify'], () => import('./commands/classify.js')],
  [['submit', 'jobs', 'download', 'cases', 'reports'], () => import('./commands/remote.js')],
  [['backup', 'restore'], () => import('./commands/backup.js')],
  [['verify'], () => import('./commands/verify.js')],
  [['validate'], () => import('./commands/validate.js')],
  [['model'], () => import('./commands/model.js')],
  [['doctor'], () => import('./commands/doctor.js')],
];

const { version, description } = PACKAGE;
const program = new Command('varloom').description(description).version(version).showHelpAfterError();

// The notice is for us and not for users, and would break a log of JSON lines.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

const named = COMMAND_MODULES.filter(([names]) => names.includes(process.argv[2]));
for (const [, load] of named.length > 0 ? named : COMMAND_MODULES) (await load()).register(program);

// A closed pipe, as in `varloom annotate x.vcf | head`, is the reader's choice and no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit(0);
  throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  const problem = asProblem(error);
  if (problem === null) throw error;
  const { code, detail, line } = problem.data;
  const place = line === undefined || detail.toLowerCase().includes(`line ${line}`) ? '' : `line ${line}: `;
  console.error(`varloom: ${place}${detail} [${code}]`);
  process.exitCode = 1;
}

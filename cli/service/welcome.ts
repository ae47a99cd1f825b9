import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { VarloomClient } from '../../client/client.js';
import { ASSEMBLIES } from '../../common/assembly.js';
import { builtFile } from '../../common/paths.js';
import { messageOf } from '../../common/problem.js';
import { installDemoBundle } from '../../genomics/reference/demo/index.js';
import { currentBundleId } from '../../genomics/reference/library.js';
import { providersReachable } from '../../genomics/reference/providers/index.js';
import type { Services } from '../../runtime/services.js';
import type { ServiceSettings } from '../../runtime/settings.js';
import { claimFirstStart } from '../../storage/installation.js';
import { findOrInstall, FOR_CALLING, FOR_SV_CALLING } from '../setup/requirements.js';
import { DEMO_CASE, writeExampleVcf } from './example.js';

const FIRST_ACCOUNT = 'local';

const shellQuoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** Gets what a new user lacks: the calling programs, and reference data to start with. */
export async function prepareFirstStart(
  home: string,
  settings: ServiceSettings,
  signal: AbortSignal,
): Promise<void> {
  const online = !settings.VARLOOM_OFFLINE;
  for (const [variants, requirements] of [
    ['variants', FOR_CALLING],
    ['structural variants', FOR_SV_CALLING],
  ] as const) {
    for (const requirement of requirements) await findOrInstall(requirement, online);
    const missing = requirements.find((requirement) => requirement.find() === null);
    if (missing) console.error(`Calling ${variants} from reads is off until you run: ${missing.advice()}`);
  }

  if (ASSEMBLIES.some((assembly) => currentBundleId(home, assembly) !== null)) return;
  const reachable = online && (await providersReachable('GRCh38'));
  if (reachable) await installStarter(signal);
  signal.throwIfAborted();
  if (currentBundleId(home, 'GRCh38') !== null) return;
  const cause = reachable
    ? 'The starter profile could not be installed'
    : "The reference data's providers are out of reach";
  console.error(`${cause}, so Varloom starts with a small synthetic demo genome.`);
  console.error('For real data, run: varloom data install --assembly GRCh38');
  await installDemoBundle(home);
}

/** As the command that a user would run, with its progress. Ctrl-C stops it where the next start can resume. */
async function installStarter(signal: AbortSignal): Promise<void> {
  console.error('Installing the starter profile of GRCh38. This takes some minutes, once.');
  const args = [builtFile('cli/main.js'), 'data', 'install', '--assembly', 'GRCh38', '--profile', 'starter'];
  const child = spawn(process.execPath, args, { signal, stdio: ['ignore', process.stderr, process.stderr] });
  await new Promise((resolve) => child.on('error', () => {}).on('close', resolve));
}

/** On the first start only: prints a key and a command that works, and runs an example job to its end. */
export async function welcome(services: Services, url: string, signal: AbortSignal): Promise<void> {
  if (!(await claimFirstStart(services.database))) return;
  const account = await services.accounts.ensure(FIRST_ACCOUNT, 'pro');
  const holder = process.env.USER || 'The first user';
  const { id, secret } = await services.keys.issue({
    accountId: account.id,
    holder,
    reviewer: true,
    admin: false,
  });
  await services.audit.record({ accountId: account.id, action: 'key.create', subject: id });
  console.log(`\nYour key (account "${FIRST_ACCOUNT}", tier pro). It is shown only this once:\n  ${secret}`);
  console.log(`It signs as "${holder}". For a key in a full name, run:`);
  console.log(`  npx varloom keys create --account ${FIRST_ACCOUNT} --holder NAME --reviewer --admin`);

  const bundles = await Promise.all(ASSEMBLIES.map((assembly) => services.bundles.current(assembly)));
  const bundle = await services.bundles.open(bundles.find((found) => found !== null)!.id);
  const example = join(services.home, 'example.vcf');
  await writeExampleVcf(bundle, example);
  const form = `-F file=@${shellQuoted(example)} -F assembly=${bundle.assembly} -F snv_annotation=true`;
  console.log(`\nAnnotate a file:\n  curl -H "Authorization: Bearer ${secret}" ${form} ${url}/jobs/upload`);

  try {
    const client = new VarloomClient({ url, apiKey: secret });
    const demoCase = bundle.synthetic ? await client.cases.create(DEMO_CASE, { signal }) : null;
    const fields = {
      case_id: demoCase?.case_id,
      sample_name: 'Example',
      assembly: bundle.assembly,
      snv_annotation: true,
      sv_annotation: true,
      enable_pathogenicity_scoring: true,
    };
    const { job_id } = await client.upload(example, fields, { signal });
    const { status, counts, error } = await client.jobs.wait(job_id, { signal });
    const source = bundle.synthetic ? 'the synthetic demo genome' : `bundle ${bundle.id}`;
    const outcome = counts
      ? `${counts.annotated} of ${counts.records} records annotated from ${source}`
      : error?.detail;
    console.log(`\nExample job ${status}: ${outcome}. Open ${url} to see it, or:`);
    console.log(`  curl -H "Authorization: Bearer ${secret}" '${url}/jobs/${job_id}/variants?limit=3'`);
  } catch (error) {
    if (!signal.aborted) console.error(`The example job could not be run: ${messageOf(error)}`);
  }
}

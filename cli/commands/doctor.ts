import type { Command } from 'commander';
import { ASSEMBLIES, type Assembly } from '../../common/assembly.js';
import { varloomHome } from '../../common/paths.js';
import { versionFault } from '../../genomics/calling/programs.js';
import { readBundleDescription } from '../../genomics/reference/bundle.js';
import { checkBundle } from '../../genomics/reference/checksums/bundle-check.js';
import { currentBundleDirectory } from '../../genomics/reference/library.js';
import { readServiceSettings } from '../../runtime/settings.js';
import { checkConfiguration } from '../configuration.js';
import {
  findOrInstall,
  FOR_CALLING,
  FOR_SV_CALLING,
  FOR_TESTS,
  POSTGRES,
  type Requirement,
  TEMPORAL,
} from '../setup/requirements.js';
import { printRows } from '../table.js';

type Finding = { item: string; state: 'ok' | 'missing' | 'damaged'; detail: string };

async function programFinding(requirement: Requirement, purpose: string, install: boolean): Promise<Finding> {
  const path = await findOrInstall(requirement, install);
  const fault = path && (await versionFault(requirement.name));
  if (path !== null)
    return { item: requirement.name, state: fault ? 'missing' : 'ok', detail: fault ?? path };
  return {
    item: requirement.name,
    state: 'missing',
    detail: `needed ${purpose}. Run: ${requirement.advice()}`,
  };
}

async function referenceFinding(home: string, assembly: Assembly): Promise<Finding> {
  const directory = currentBundleDirectory(home, assembly);
  const [damage] = directory === null ? [] : (await checkBundle(directory)).damage;
  if (damage)
    return {
      item: assembly,
      state: 'damaged',
      detail: `${directory}/${damage.file} ${damage.fault}. Run: varloom verify`,
    };
  const bundle = directory === null ? null : readBundleDescription(directory);
  if (bundle === null || bundle.synthetic) {
    const state = bundle === null ? 'no reference data' : 'only the synthetic demo genome';
    return {
      item: assembly,
      state: 'missing',
      detail: `${state}. Run: varloom data install --assembly ${assembly}`,
    };
  }
  const lacks = bundle.not_installed.length > 0 ? `, without ${bundle.not_installed.join(', ')}` : '';
  return { item: assembly, state: 'ok', detail: `bundle ${bundle.id}${lacks}` };
}

export function register(program: Command): void {
  program
    .command('doctor')
    .description('say what is installed and what is missing; fails if the service could not start')
    .option('--install', 'install what is missing, where that needs no sudo', false)
    .option('--for-tests', 'also the programs that the tests use', false)
    .option('--json', 'print JSON')
    .action(async (options: { install: boolean; forTests: boolean; json?: boolean }) => {
      checkConfiguration();
      const { DATABASE_URL, TEMPORAL_ADDRESS } = readServiceSettings();
      const home = varloomHome();
      const server = async (requirement: Requirement, variable: string, given?: string): Promise<Finding> =>
        given === undefined || options.forTests
          ? programFinding(requirement, `unless ${variable} is set`, options.install)
          : { item: requirement.name, state: 'ok', detail: `named by ${variable}` };

      const essential = [
        await server(POSTGRES, 'DATABASE_URL', DATABASE_URL),
        await server(TEMPORAL, 'TEMPORAL_ADDRESS', TEMPORAL_ADDRESS),
      ];
      const findings: Finding[] = [
        { item: 'node', state: 'ok', detail: process.version },
        { item: 'home', state: 'ok', detail: home },
        ...essential,
      ];
      for (const requirement of FOR_CALLING)
        findings.push(await programFinding(requirement, 'for calling', options.install));
      for (const requirement of FOR_SV_CALLING)
        findings.push(await programFinding(requirement, 'for sv_calling', options.install));
      for (const requirement of options.forTests ? FOR_TESTS : [])
        findings.push(await programFinding(requirement, 'for tests', options.install));
      for (const assembly of ASSEMBLIES) findings.push(await referenceFinding(home, assembly));
      const model = process.env.VARLOOM_MODELS;
      findings.push({
        item: 'model',
        state: model ? 'ok' : 'missing',
        detail: model || 'optional. Set VARLOOM_MODELS and OPENAI_API_KEY',
      });

      printRows(findings, options);
      if (
        essential.some(({ state }) => state === 'missing') ||
        findings.some(({ state }) => state === 'damaged')
      )
        process.exitCode = 1;
    });
}

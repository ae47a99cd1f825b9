import { readFile } from 'node:fs/promises';
import { type Command, Option } from 'commander';
import type { CaseChangesBody, JobLinkBody, NewCaseBody } from '../../api/cases/schemas.js';
import type { CaseQuery } from '../../client/cases.js';
import type { VarloomClient } from '../../client/client.js';
import { messageOf, Problem } from '../../common/problem.js';
import { decodeText } from '../../common/text.js';
import { CASE_STATUSES } from '../../storage/cases/case.js';
import { printRows } from '../table.js';
import { type ServerOptions, withClient, withServerOptions } from './server.js';

interface DetailOptions extends ServerOptions {
  name?: string;
  from?: string;
  ped?: string;
  phenopacket?: string;
  assignee?: string;
  status?: CaseChangesBody['status'];
}

async function readText(path: string): Promise<string> {
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new Problem('not_found', `Cannot read ${path}: ${messageOf(error)}`);
  });
  return decodeText(bytes);
}

async function readJson(path: string): Promise<Record<string, unknown>> {
  const text = await readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Problem('invalid_file', `${path} is not JSON: ${messageOf(error)}`);
  }
}

async function requestOf({
  name,
  from,
  ped,
  phenopacket,
  assignee,
  status,
}: DetailOptions): Promise<NewCaseBody> {
  const flags = {
    ...{ name, assignee, status },
    ped: ped && (await readText(ped)),
    phenopacket: phenopacket && (await readJson(phenopacket)),
  };
  const given = Object.entries(flags).filter(([, value]) => value !== undefined);
  return { ...(from && (await readJson(from))), ...Object.fromEntries(given) };
}

/** From `SAMPLE=PERSON`, or `SAMPLE=PERSON:normal` and `:tumor` in a somatic case. */
function linksOf(pairs: string[]): JobLinkBody['samples'] {
  const links = pairs.map((pair) => {
    const [, sample, person, role] = /^(.+)=(.+?)(?::(tumor|normal))?$/.exec(pair) ?? [];
    if (sample === undefined) throw new Problem('invalid_request', `Write "${pair}" as SAMPLE=PERSON.`);
    return [sample, role ? { person, role } : person];
  });
  return links.length > 0 ? Object.fromEntries(links) : undefined;
}

function printed(options: ServerOptions, ask: (client: VarloomClient) => Promise<unknown>): Promise<void> {
  return withClient(options, async (client) => console.log(JSON.stringify(await ask(client), null, 2)));
}

export function registerCases(program: Command): void {
  const cases = program.command('cases').description("open, list and change a server's cases");
  const command = (usage: string, description: string): Command =>
    withServerOptions(cases.command(usage)).description(description);
  const withDetails = (given: Command): Command =>
    given
      .option('--name <name>')
      .option('--from <file>', 'a JSON file with any fields of the case')
      .option('--ped <file>', 'a PED file of the family')
      .option('--assignee <name>');
  const status = (description: string): Option =>
    new Option('--status <status>', description).choices(CASE_STATUSES);

  withDetails(command('create', 'open a case, and print its id'))
    .option('--phenopacket <file>', 'a GA4GH Phenopacket or Family, as JSON')
    .action((options: DetailOptions) =>
      withClient(options, async (client) => {
        const { case_id, warnings } = await client.cases.create(await requestOf(options));
        for (const { message } of warnings) console.error(message);
        console.log(case_id);
      }),
    );

  command('list [search]', 'list the cases whose name, patient id or sample name holds the text')
    .addOption(status('list only these'))
    .option('--assignee <name>')
    .option('--limit <count>', 'how many to list', Number, 50)
    .option('--json', 'print the list as JSON')
    .action((q: string | undefined, options: ServerOptions & CaseQuery & { json?: boolean }) =>
      withClient(options, async (client) => {
        const { status, assignee, limit, json } = options;
        const page = await client.cases.list({ q, status, assignee, limit });
        const rows = page.cases.map(({ case_id, status, days_open, assignee, name }) => ({
          case_id,
          status,
          days_open,
          assignee,
          name,
        }));
        printRows(rows, { json });
        if (page.next_cursor !== null) console.error('There are more cases. Raise --limit, or search.');
      }),
    );

  command('show <case>', 'print a case, with its jobs and checks').action(
    (id: string, options: ServerOptions) => printed(options, (client) => client.cases.get(id)),
  );

  withDetails(command('update <case>', 'change the fields that are given'))
    .addOption(status('the new status'))
    .action((id: string, options: DetailOptions) =>
      printed(options, async (client) => client.cases.update(id, await requestOf(options))),
    );

  command(
    'link <case> <job> [sample=person...]',
    'add a job; without pairs, its samples are linked by name',
  ).action((id: string, job_id: string, pairs: string[], options: ServerOptions) =>
    printed(options, (client) => client.cases.linkJob(id, { job_id, samples: linksOf(pairs) })),
  );

  command('unlink <case> <job>', 'take a job out of the case, and keep the job').action(
    (id: string, jobId: string, options: ServerOptions) =>
      printed(options, (client) => client.cases.unlinkJob(id, jobId)),
  );

  command('candidates <case>', 'list the variants that most deserve a look')
    .option('--limit <count>', 'how many to list', Number, 20)
    .action((id: string, options: ServerOptions & { limit: number }) =>
      withClient(options, async (client) => {
        const { candidates, warnings } = await client.cases.candidates(id, { limit: options.limit });
        for (const { message } of warnings) console.error(message);
        printRows(
          candidates.map(({ rank, gene, classification, variant: { chrom, pos, ref, alt, hgvsc } }) => ({
            ...{ rank, gene, classification },
            variant: hgvsc ?? `${chrom}-${pos}-${ref}-${alt}`,
          })),
        );
      }),
    );

  command('erase <case>', 'erase a case with its verdicts, reports and jobs; needs an admin key').action(
    (id: string, options: ServerOptions) => withClient(options, (client) => client.cases.erase(id)),
  );
}

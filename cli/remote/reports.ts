import { mkdir, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type Command, Option } from 'commander';
import { REPORT_FORMATS, reportFileName, type ReportFormat } from '../../common/report-file.js';
import { printRows } from '../table.js';
import { type ServerOptions, withClient, withServerOptions } from './server.js';

export function registerReports(program: Command): void {
  const reports = program.command('reports').description("read, issue and save a case's reports");
  const command = (name: string, description: string): Command =>
    withServerOptions(reports.command(name)).description(description);

  command('draft', "print a case's draft as JSON")
    .argument('<case>')
    .action((caseId: string, options: ServerOptions) =>
      withClient(options, async (client) =>
        console.log(JSON.stringify(await client.reports.draft(caseId), null, 2)),
      ),
    );

  command('issue', "issue a case's draft, and print the report's id; needs a reviewer key")
    .argument('<case>')
    .option('--reason <text>', 'why the last version is amended')
    .action((caseId: string, options: ServerOptions & { reason?: string }) =>
      withClient(options, async (client) => {
        const { report_id, number, version } = await client.reports.issue(caseId, {
          reason: options.reason,
        });
        for (const { name, reason } of (await client.reports.get(report_id)).left_out)
          console.error(`warning: left out ${name}. ${reason}`);
        console.error(`Issued report ${number}, version ${version}`);
        console.log(report_id);
      }),
    );

  command('list', "list a case's issued reports")
    .argument('<case>')
    .option('--json', 'print JSON')
    .action((caseId: string, options: ServerOptions & { json?: boolean }) =>
      withClient(options, async (client) => {
        const { reports } = await client.reports.list(caseId);
        printRows(
          reports.map(({ case_id, sha256, ...report }) => report),
          options,
        );
      }),
    );

  command('download', 'save an issued report, and print its path')
    .argument('<report>')
    .addOption(new Option('--format <format>', 'its format').choices(REPORT_FORMATS).default('pdf'))
    .option('-o, --output <folder>', 'where to save it', '.')
    .action((id: string, options: ServerOptions & { format: ReportFormat; output: string }) =>
      withClient(options, async (client) => {
        const path = join(
          options.output,
          basename(reportFileName(await client.reports.get(id), options.format)),
        );
        const response = await client.reports.file(id, options.format);
        await mkdir(options.output, { recursive: true });
        await writeFile(path, Buffer.from(await response.arrayBuffer()));
        console.log(path);
      }),
    );
}

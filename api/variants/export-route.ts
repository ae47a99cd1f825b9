import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { invalidField } from '../../common/problem.js';
import { delimitedText, matchingRecords, writeParquetExport } from '../../storage/variant-tables/export.js';
import { selectedRecords } from '../../storage/variant-tables/vcf-records.js';
import { type Route, route } from '../http/route.js';
import { FilterQuery, genotypesParameter, sortParameter } from './filter-query.js';
import { resultPath } from './job-table.js';
import { resolveFilter, shownSamples } from './resolve-filter.js';
import { querySource, type TableOwner } from './table-source.js';

const MEDIA_TYPES = {
  vcf: 'text/plain; charset=utf-8',
  tsv: 'text/tab-separated-values; charset=utf-8',
  csv: 'text/csv; charset=utf-8',
  parquet: 'application/vnd.apache.parquet',
};

export const exportRoute = ({ path, params, open }: TableOwner): Route =>
  route(
    {
      method: 'get',
      path: `${path}/variants/export`,
      tag: 'Variants',
      summary: 'Download all matching variants as VCF, TSV, CSV or Parquet',
      description:
        'A VCF holds the whole record of each matching allele, unchanged and in the order of the genome.',
      params,
      query: FilterQuery.extend({
        format: z.enum(['vcf', 'tsv', 'csv', 'parquet']),
        sort: sortParameter,
        genotypes: genotypesParameter,
      }),
      replies: { 200: 'application/octet-stream' },
      audit: 'variants.export',
    },
    async (context) => {
      const { services, response, signal } = context;
      const { format, sort, genotypes, ...parameters } = context.query;
      const source = await open(context);
      const { filter, warnings } = await resolveFilter(context, source, parameters);
      if (warnings.length > 0) response.set('Varloom-Warnings', warnings.map(({ code }) => code).join(', '));
      const send = (content: AsyncIterable<string | Buffer>): Promise<void> =>
        pipeline(content, response.attachment(`variants-${source.id}.${format}`).type(MEDIA_TYPES[format]));

      if (format === 'vcf') {
        if (source.id !== source.jobs[0]?.id)
          throw invalidField('format', 'a VCF can be exported only from one job.');
        const isWanted = await querySource(context, source, (statement) =>
          matchingRecords(statement, filter),
        );
        return send(selectedRecords(await resultPath(context, source.jobs[0], 'vcf'), isWanted));
      }
      await services.variantTables.readHeavily(
        await source.path(),
        async (statement) => {
          if (format !== 'parquet') {
            const samples = shownSamples(statement, filter, genotypes);
            return send(
              await delimitedText(statement, { filter, sort }, format === 'csv' ? ',' : '\t', samples),
            );
          }
          await services.scratch.use(async (directory) => {
            const path = join(directory, 'export.parquet');
            await writeParquetExport(statement, { filter, sort }, path);
            await send(createReadStream(path));
          });
        },
        signal,
        context.caller.account.id,
      );
    },
  );

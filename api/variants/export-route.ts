import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { listParameter, nameParameter } from '../../common/parameters.js';
import { invalidField } from '../../common/problem.js';
import { EXPORT_FORMATS } from '../../storage/variant-tables/exports/content.js';
import { runExport } from '../../storage/variant-tables/exports/exporter.js';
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
        format: z.enum(EXPORT_FORMATS),
        sort: sortParameter,
        genotypes: genotypesParameter,
        columns: listParameter(nameParameter).describe(
          "For TSV and CSV, the columns and their order, as `GET /api/fields` names them. A call's field, such as `gt`, gives one for each sample shown.",
        ),
      }),
      replies: { 200: 'application/octet-stream' },
      audit: 'variants.export',
    },
    async (context) => {
      const { services, caller, response, signal } = context;
      const { format, sort, genotypes, columns, ...parameters } = context.query;
      const source = await open(context);
      if (columns && format !== 'tsv' && format !== 'csv')
        throw invalidField('columns', 'can be chosen only for tsv and csv.');
      if (format === 'vcf' && source.id !== source.jobs[0]?.id)
        throw invalidField('format', 'a VCF can be exported only from one job.');
      const { filter, warnings } = await resolveFilter(context, source, parameters);
      if (warnings.length > 0) response.set('Varloom-Warnings', warnings.map(({ code }) => code).join(', '));
      const samples = await querySource(context, source, async (statement) =>
        shownSamples(statement, filter, genotypes),
      );
      const paths = [await source.path()];
      if (format === 'vcf') paths.push(await resultPath(context, source.jobs[0], 'vcf'));
      const request = { format, filter, sort, samples, columns, extraColumns: source.extraColumns };
      await runExport(services.scratch, { request, paths, account: caller.account.id, signal }, (content) =>
        pipeline(content, response.attachment(`variants-${source.id}.${format}`).type(MEDIA_TYPES[format])),
      );
    },
  );

import { z } from 'zod';
import { choiceParameter } from '../../common/parameters.js';
import { Problem } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import { CONFIDENCES, readPanelApp } from '../../genomics/formats/panelapp.js';
import { BUILT_IN_PANELS, genePanels } from '../../storage/workbench/saved-store.js';
import { geneNames } from '../cases/schemas.js';
import { uploadedFile } from '../http/multipart.js';
import { ok, route } from '../http/route.js';
import { validate } from '../http/validation.js';
import { warnings } from '../variants/schemas.js';
import { GenePanelSchema, NameParams } from './saved-routes.js';

const LARGEST_PANEL_BYTES = 20 * 2 ** 20;

export const panelImportRoute = route(
  {
    method: 'post',
    path: '/api/panels/import',
    tag: 'Filters and panels',
    summary: 'Save a gene panel from PanelApp, with its version',
    description: 'It replaces a panel of the same name.',
    uploads: {
      fields: { file: "One panel as PanelApp's API gives it, or the TSV of its web site." },
      maxFiles: 1,
      maxFileBytes: LARGEST_PANEL_BYTES,
    },
    body: z.strictObject({
      name: NameParams.shape.name.optional().describe("Default: the panel's own, with its version."),
      confidence: choiceParameter(['green', 'amber', 'red'])
        .default('green')
        .describe('The lowest rating to keep.'),
    }),
    replies: { 200: GenePanelSchema.extend({ warnings }) },
  },
  async (context) => {
    const { services, caller, body } = context;
    const panel = await readPanelApp((await uploadedFile(context)).content);
    const kept = panel.genes.filter(({ confidence }) => confidence >= CONFIDENCES[body.confidence]);
    if (kept.length === 0)
      throw new Problem('invalid_file', `The panel has no gene rated ${body.confidence} or higher.`);
    const genes = validate(geneNames, [...new Set(kept.map(({ symbol }) => symbol))], 'file');
    const name =
      body.name ??
      `${panel.name.slice(0, 80)} v${panel.version.split(' ').at(-1)}`
        .replace(/[\s,/\p{Cc}]+/gu, ' ')
        .trim()
        .slice(0, 100);
    if (BUILT_IN_PANELS.some((builtIn) => builtIn.name === name))
      throw new Problem('conflict', `The gene panel ${name} is built in. Use another name.`);
    const version = `${panel.version}, rated ${body.confidence}${body.confidence === 'green' ? '' : ' or higher'}`;
    const { description, updatedAt } = await genePanels(services.database, caller.account.id).save({
      name,
      description: panel.name,
      content: genes,
      version,
    });
    const leftOut: Warning[] = [
      {
        code: 'genes_left_out',
        message: 'Genes with a lower rating were left out.',
        count: panel.genes.length - kept.length,
      },
      {
        code: 'entities_left_out',
        message: "The panel's repeat expansions and regions were left out, and need another test.",
        count: panel.otherEntities,
      },
    ];
    return ok({
      name,
      description,
      version,
      genes,
      updated_at: updatedAt!.toISOString(),
      warnings: leftOut.filter(({ count }) => count! > 0),
    });
  },
);

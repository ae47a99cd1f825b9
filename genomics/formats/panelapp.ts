import { Readable } from 'node:stream';
import { z } from 'zod';
import { Problem } from '../../common/problem.js';
import { readSettings } from '../../common/settings.js';
import { decodeText } from '../../common/text.js';
import { LineWarnings } from './table/line-warnings.js';
import { tableSettings } from './table/settings.js';
import { openTable } from './table/table.js';

/** PanelApp's confidence levels. Its older panels also have 4 for green. */
export const CONFIDENCES = { green: 3, amber: 2, red: 1 } as const;

export interface PanelAppPanel {
  name: string;
  /** For a report, such as `PanelApp 522, version 2.5`. */
  version: string;
  genes: { symbol: string; confidence: number }[];
  /** Repeat expansions and regions, which a list of genes cannot hold. */
  otherEntities: number;
}

const panelSchema = z.object({
  id: z.int(),
  name: z.string(),
  version: z.string(),
  genes: z.array(z.object({ entity_name: z.string(), confidence_level: z.coerce.number() })),
  strs: z.array(z.unknown()).default([]),
  regions: z.array(z.unknown()).default([]),
});

function notAPanel(cause: string): Problem {
  return new Problem('invalid_file', `This is not one panel as PanelApp gives it: ${cause}.`);
}

function fromJson(text: string): PanelAppPanel {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw notAPanel('its JSON is broken or cut short');
  }
  const { data, error } = panelSchema.safeParse(json);
  if (!data) throw notAPanel(`it has no usable ${error.issues[0].path.join('.')}`);
  return {
    name: data.name,
    version: `PanelApp ${data.id}, version ${data.version}`,
    genes: data.genes.map(({ entity_name, confidence_level }) => ({
      symbol: entity_name,
      confidence: confidence_level,
    })),
    otherEntities: data.strs.length + data.regions.length,
  };
}

async function fromTable(content: Buffer): Promise<PanelAppPanel> {
  const { headers, batches } = await openTable(
    Readable.from([content]),
    readSettings(tableSettings),
    new LineWarnings(),
  );
  const [entity, type, name, status, version] = [
    'Entity Name',
    'Entity type',
    'Level4',
    'GEL_Status',
    'version',
  ].map((wanted) => {
    const at = headers.findIndex((header) => header.toLowerCase() === wanted.toLowerCase());
    if (at < 0) throw notAPanel(`it has no column "${wanted}"`);
    return at;
  });
  const rows: string[][] = [];
  for await (const batch of batches) for (const { cells } of batch) rows.push(cells);
  if (rows.length === 0) throw notAPanel('it has no rows');
  const genes = rows.filter((cells) => cells[type].toLowerCase() === 'gene');
  return {
    name: rows[0][name],
    version: `PanelApp, version ${rows[0][version]}`,
    genes: genes.map((cells) => ({ symbol: cells[entity], confidence: Number(cells[status]) })),
    otherEntities: rows.length - genes.length,
  };
}

/** Reads the answer of PanelApp's API for one panel, or its web site's TSV. */
export async function readPanelApp(content: Buffer): Promise<PanelAppPanel> {
  const text = decodeText(content);
  return /^\s*[{[]/.test(text) ? fromJson(text) : fromTable(content);
}

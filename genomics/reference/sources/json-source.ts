import { json } from 'node:stream/consumers';
import type { z } from 'zod';
import { Problem } from '../../../common/problem.js';
import type { Source } from '../layer.js';

export async function isJson(source: Source): Promise<boolean> {
  for await (const chunk of source.stream()) return /^\s*[[{]/.test(chunk.toString('utf8', 0, 100));
  return false;
}

/** A source that is one JSON document of this shape. */
export async function readJson<Shape>(source: Source, schema: z.ZodType<Shape>): Promise<Shape> {
  const content = await json(source.stream()).catch((error) => {
    if (!(error instanceof SyntaxError)) throw error;
  });
  const parsed = schema.safeParse(content);
  if (parsed.success) return parsed.data;
  throw new Problem(
    'invalid_reference_source',
    `${source.name} is not the JSON that its layer reads. Check that it is whole, and listed under the right layer.`,
  );
}

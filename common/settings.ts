import { z } from 'zod';
import { Problem } from './problem.js';

/**
 * Reads one feature's settings from the environment. The schema is an object keyed by variable name, each
 * with a `.describe()` for the table in the docs. An empty variable counts as unset.
 */
export function readSettings<Schema extends z.ZodObject>(
  schema: Schema,
  env: NodeJS.ProcessEnv = process.env,
): z.output<Schema> {
  const given = Object.fromEntries(Object.keys(schema.shape).map((name) => [name, env[name] || undefined]));
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map((issue) => `${String(issue.path[0])}: ${issue.message}`);
  throw new Problem('invalid_configuration', `Invalid configuration. ${faults.join('; ')}`);
}

export function wholeNumber(fallback: number, minimum = 1): z.ZodType<number> {
  return z.coerce.number({ error: 'expected a whole number' }).int().min(minimum).default(fallback);
}

export function commaList(): z.ZodType<string[]> {
  return z
    .string()
    .default('')
    .transform((text) => text.split(',').flatMap((item) => item.trim() || []));
}

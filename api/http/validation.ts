import { z } from 'zod';
import { type FieldError, invalidField, Problem } from '../../common/problem.js';

const MOST_ERRORS = 20;
const LONGEST_FIELD_NAME = 100;

/** In a form or a query, `true` and `false` arrive as text. */
export const textBoolean = z.stringbool({ error: 'expected true or false' });

export { textInteger } from '../../common/parameters.js';

function fieldName(path: PropertyKey[], whole: string): string {
  const name = path.map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part)}`)).join('');
  return name.replace(/^\./, '').slice(0, LONGEST_FIELD_NAME) || whole;
}

/** Gives the parsed value, or throws a 400 that names each field at fault. */
export function validate<Value>(schema: z.ZodType<Value>, input: unknown, whole: string): Value {
  const nul = pathOfNul(input);
  if (nul !== null) throw invalidField(fieldName(nul, whole), 'must not contain a NUL character');
  const parsed = schema.safeParse(input, {
    error: (issue) => (issue.input === undefined ? 'is required' : undefined),
  });
  if (parsed.success) return parsed.data;
  const errors = parsed.error.issues
    .flatMap((issue): FieldError[] =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => ({
            field: fieldName([...issue.path, key], whole),
            message: 'is not a field of this request',
          }))
        : [{ field: fieldName(issue.path, whole), message: issue.message }],
    )
    .slice(0, MOST_ERRORS);
  throw new Problem(
    'invalid_request',
    errors.map(({ field, message }) => `${field}: ${message}`).join('; '),
    { errors },
  );
}

/** PostgreSQL cannot store a NUL, so it is refused at the door. */
function pathOfNul(value: unknown): PropertyKey[] | null {
  if (typeof value === 'string') return value.includes('\0') ? [] : null;
  if (typeof value !== 'object' || value === null) return null;
  for (const [key, member] of Object.entries(value)) {
    const path = pathOfNul(member);
    if (path !== null) return [Array.isArray(value) ? Number(key) : key, ...path];
  }
  return null;
}

/** Parses JSON after a cheap look at its nesting. */
export function parseJson(text: string, field: string, maxDepth: number): unknown {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > maxDepth) {
      throw invalidField(field, `is nested more than ${maxDepth} levels deep`);
    }
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalidField(field, `is not valid JSON (${(error as Error).message})`);
  }
}

import { createHash } from 'node:crypto';
import type { z } from 'zod';
import { invalidField } from '../../common/problem.js';

function fingerprint(scope: unknown): string {
  return createHash('sha256').update(JSON.stringify(scope)).digest('base64url').slice(0, 8);
}

/** A cursor holds a place, and a fingerprint of the list that it is a place in. */
export function encodeCursor(scope: unknown, place: unknown): string {
  return `${fingerprint(scope)}.${Buffer.from(JSON.stringify(place)).toString('base64url')}`;
}

export function decodeCursor<Place>(
  scope: unknown,
  cursor: string | undefined,
  schema: z.ZodType<Place>,
): Place | undefined {
  if (cursor === undefined) return undefined;
  const [prefix, encoded = ''] = cursor.split('.');
  try {
    if (prefix === fingerprint(scope))
      return schema.parse(JSON.parse(Buffer.from(encoded, 'base64url').toString()));
  } catch {
    // A damaged cursor gets the same answer as one of another list.
  }
  throw invalidField(
    'cursor',
    'is not a next_cursor of this list. Send it with the parameters of the first page.',
  );
}

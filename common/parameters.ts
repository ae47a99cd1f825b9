import { z } from 'zod';

// Schemas for values that arrive as text in a URL or a form, and as themselves in JSON.

const LONGEST_LIST = 1000;
const LONGEST_NAME = 255;

export const nameParameter = z.string().min(1).max(LONGEST_NAME);
export const flagParameter = z
  .union([z.boolean(), z.stringbool()], { error: 'expected true or false' })
  .optional();

export function textInteger(minimum: number, maximum: number): z.ZodType<number> {
  const error = `expected a whole number from ${minimum} to ${maximum}`;
  const digitsToNumber = (value: unknown): unknown =>
    typeof value === 'string' && /^\s*-?\d+\s*$/.test(value) ? Number(value) : value;
  return z.preprocess(digitsToNumber, z.int({ error }).min(minimum, { error }).max(maximum, { error }));
}

export function decimalParameter(least = 0, most = Number.MAX_VALUE): z.ZodType<number> {
  const error = `expected a number from ${least} ${most === Number.MAX_VALUE ? 'up' : `to ${most}`}`;
  const toNumber = (value: unknown): unknown =>
    typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return z.preprocess(toNumber, z.number({ error }).min(least, { error }).max(most, { error }));
}

/** Comma-separated values, or the parameter given several times. */
export function listParameter<Item>(
  item: z.ZodType<Item>,
  { split = (text: string): string[] => text.split(','), longest = LONGEST_LIST } = {},
): z.ZodOptional<z.ZodType<Item[]>> {
  const items = (value: unknown): unknown[] =>
    [value]
      .flat()
      .flatMap((one) => (typeof one === 'string' ? split(one).flatMap((part) => part.trim() || []) : one));
  return z.preprocess(items, z.array(item).min(1, 'needs a value').max(longest)).optional();
}

/** Letter case, and a space for an underscore, do not matter: `Likely pathogenic` is `likely_pathogenic`. */
export function choiceParameter<const Value extends string>(
  values: readonly Value[],
  error?: string,
): z.ZodType<Value> {
  const plain = (text: string): string => text.toLowerCase().replaceAll(' ', '_');
  const spelled = (given: unknown): unknown =>
    values.find((value) => typeof given === 'string' && plain(value) === plain(given)) ?? given;
  return z.preprocess(spelled, z.enum(values, { error }));
}

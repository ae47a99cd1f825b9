import type { z } from 'zod';
import type { Family, InheritanceMode } from '../../../genomics/inheritance/patterns.js';
import type { Bound, Need } from '../../../genomics/rows/field.js';
import type { Statement } from '../statement.js';

/** The limits that fields declare as their `filters`. */
export type Bounds = { [name: Bound['name']]: number | undefined };

/** What every filter may look at besides its own parameters. The API looks up the genes, the family and the notes. */
export type SharedParameters = {
  genes?: string[];
  sample?: string;
  /** The rows with more in-house carriers than allowed: a bit for each row, in base64. */
  commonRows?: string;
  /** A case's tags and notes. A note has no tag. */
  notes?: { allele: string; tag: string | null }[];
  inheritance?: { mode: InheritanceMode; family: Family };
} & Bounds;

export interface Filter<Shape extends z.ZodRawShape> {
  /** A parameter's `title` is its label in the workbench. */
  parameters: Shape;
  /** By parameter, so that one with no data to go by gives a warning. */
  needs?: Record<string, Need | undefined>;
  /** SQL that must hold, or nothing where none of its parameters is given. */
  condition(
    statement: Statement,
    given: { [Name in keyof Shape]?: z.output<Shape[Name]> } & SharedParameters,
  ): string | false | undefined;
}

export function defineFilter<Shape extends z.ZodRawShape>(filter: Filter<Shape>): Filter<Shape> {
  return filter;
}

export const ANY_ANNOTATION: Need['options'] = ['snv_annotation', 'sv_annotation'];

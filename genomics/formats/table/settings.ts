import { z } from 'zod';
import { wholeNumber } from '../../../common/settings.js';

export const tableSettings = z.object({
  VARLOOM_MAX_TABLE_COLUMNS: wholeNumber(50_000).describe(
    'The most columns that a CSV or TSV file may have.',
  ),
  VARLOOM_MAX_TABLE_ROW_BYTES: wholeNumber(4 * 2 ** 20).describe('The longest row of a CSV or TSV file.'),
});

export type TableLimits = z.output<typeof tableSettings>;

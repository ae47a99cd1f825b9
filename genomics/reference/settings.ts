import { z } from 'zod';
import { wholeNumber } from '../../common/settings.js';

export const referenceSettings = z.object({
  VARLOOM_REFERENCE_MIRROR: z
    .string()
    .optional()
    .describe(
      "A URL or folder that stands in for the providers of reference data. It holds each file under its provider's host and path.",
    ),
  VARLOOM_REFERENCE_RETRIES: wholeNumber(6, 0).describe(
    'How often a request for reference data is tried again, with a growing pause, before its source fails.',
  ),
});

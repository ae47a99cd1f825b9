import { z } from 'zod';
import { readSettings } from '../common/settings.js';
import { serviceSettings } from '../runtime/settings.js';
import { transferSettings } from '../transfer/settings.js';

/** Every variable that Varloom reads. A test holds the table in the docs to it. */
export const ALL_SETTINGS = z.object({
  ...serviceSettings.shape,
  ...transferSettings.shape,
});

/** Refuses a bad value at start, and not when the first job needs it. */
export function checkConfiguration(): void {
  readSettings(ALL_SETTINGS);
}

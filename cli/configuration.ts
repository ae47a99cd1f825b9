import { z } from 'zod';
import { readSignInSettings, signInSettings } from '../api/sign-in/settings.js';
import { readSettings } from '../common/settings.js';
import { annotationSettings } from '../genomics/annotation/settings.js';
import { callingSettings } from '../genomics/calling/settings.js';
import { modelSettings } from '../genomics/classification/model/settings.js';
import { literatureSettings } from '../genomics/literature/europe-pmc.js';
import { pipelineSettings } from '../genomics/pipeline/settings.js';
import { referenceSettings } from '../genomics/reference/settings.js';
import { serviceSettings } from '../runtime/settings.js';
import { transferSettings } from '../transfer/settings.js';
import { clientSettings } from './remote/server.js';

/** Every variable that Varloom reads. A test holds the table in the docs to it. */
export const ALL_SETTINGS = z.object({
  ...serviceSettings.shape,
  ...signInSettings.shape,
  ...pipelineSettings.shape,
  ...annotationSettings.shape,
  ...callingSettings.shape,
  ...referenceSettings.shape,
  ...modelSettings.shape,
  ...literatureSettings.shape,
  ...transferSettings.shape,
  ...clientSettings.shape,
});

/** Refuses a bad value at start, and not when the first job needs it. */
export function checkConfiguration(): void {
  readSettings(ALL_SETTINGS);
  readSignInSettings();
}

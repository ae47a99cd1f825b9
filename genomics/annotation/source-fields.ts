import { CLINVAR_FIELDS } from '../reference/layers/clinvar/row-fields.js';
import { GNOMAD_FIELDS } from '../reference/layers/gnomad/row-fields.js';
import { SCORE_FIELDS } from './scores.js';

/** The fields that reference layers add to a row and to CSQ. */
export const SOURCE_FIELDS = { ...GNOMAD_FIELDS, ...CLINVAR_FIELDS, ...SCORE_FIELDS };

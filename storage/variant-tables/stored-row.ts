export { type StoredRow, variantRow } from '../../genomics/rows/row.js';

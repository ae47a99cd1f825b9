export { alleleIndexUpkeep } from './allele-index/index.js';
export { callingJob } from './calling/index.js';
export { classification, classificationBatch } from './classification/index.js';
export { errand } from './errands/index.js';
export { literature } from './literature/index.js';
export { reanalysis } from './reanalysis/index.js';
export { continuedJob, variantFileJob } from './variant-files/index.js';

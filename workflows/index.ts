export { callingJob } from './calling/index.js';
export { variantFileJob } from './variant-files/index.js';

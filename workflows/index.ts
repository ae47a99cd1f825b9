export { variantFileJob } from './variant-files/index.js';

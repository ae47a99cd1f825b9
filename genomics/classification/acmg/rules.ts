/** Each criterion's rule, exported under its code. */
export { BP6, PP5 } from './clinvar-rules.js';
export { PM5, PS1 } from './comparator-rules.js';
export { PM6, PS2 } from './de-novo-rules.js';
export { BA1, BS1, BS2, PM2, PS4 } from './frequency-rules.js';
export { BS3, PS3 } from './functional-rules.js';
export { PVS1 } from './null-variant-rule.js';
export { BP2, PM3 } from './phase-rules.js';
export { BP5, PP4 } from './phenotype-rules.js';
export { BP4, BP7, PP3 } from './prediction-rules.js';
export { BP1, BP3, PM1, PM4, PP2 } from './protein-rules.js';
export { BS4, PP1 } from './segregation-rules.js';

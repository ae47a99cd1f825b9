import { keyRoutes } from './account/key-routes.js';
import { accountRoutes } from './account/routes.js';
import { alleleIndexRoutes } from './allele-index/routes.js';
import { callingRoutes } from './calling/routes.js';
import { alertRoutes } from './cases/alert-routes.js';
import { candidateRoutes } from './cases/candidate-routes.js';
import { caseRoutes } from './cases/case-routes.js';
import { jobCaseRoutes } from './cases/job-case-routes.js';
import { noteRoutes } from './cases/note-routes.js';
import { caseVariantRoutes } from './cases/variant-routes.js';
import { classificationRoutes } from './classification/routes.js';
import { genomeRoutes } from './genome/routes.js';
import type { Route } from './http/route.js';
import { jobControlRoutes } from './jobs/control-routes.js';
import { jobFileRoutes } from './jobs/file-routes.js';
import { jobRoutes } from './jobs/routes.js';
import { knowledgeRoutes } from './knowledge/routes.js';
import { literatureRoutes } from './literature/routes.js';
import { reportRoutes } from './reports/routes.js';
import { signInRoutes } from './sign-in/routes.js';
import { systemRoutes } from './system/routes.js';
import { therapyRoutes } from './tumour/therapy-routes.js';
import { uploadRoutes } from './uploads/routes.js';
import { variantRoutes } from './variants/routes.js';
import { verdictRoutes } from './verdicts/routes.js';
import { workbenchRoutes } from './workbench/routes.js';

const featureRoutes: Route[] = [
  ...uploadRoutes,
  ...callingRoutes,
  ...jobRoutes,
  ...jobControlRoutes,
  ...jobFileRoutes,
  ...variantRoutes,
  ...alleleIndexRoutes,
  ...genomeRoutes,
  ...knowledgeRoutes,
  ...caseRoutes,
  ...caseVariantRoutes,
  ...candidateRoutes,
  ...noteRoutes,
  ...jobCaseRoutes,
  ...workbenchRoutes,
  ...classificationRoutes,
  ...literatureRoutes,
  ...therapyRoutes,
  ...verdictRoutes,
  ...alertRoutes,
  ...reportRoutes,
  ...accountRoutes,
  ...keyRoutes,
  ...signInRoutes,
];

export const ROUTES: Route[] = [...featureRoutes, ...systemRoutes(featureRoutes)];

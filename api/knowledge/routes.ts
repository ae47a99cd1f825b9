import type { Route } from '../http/route.js';
import { tumourKnowledgeRoutes } from '../tumour/knowledge-routes.js';
import { geneRoute } from './gene-route.js';
import { noteRoute } from './note-route.js';
import { rankRoute } from './rank-route.js';
import { termRoute } from './term-route.js';

export const knowledgeRoutes: Route[] = [
  termRoute,
  rankRoute,
  noteRoute,
  geneRoute,
  ...tumourKnowledgeRoutes,
];

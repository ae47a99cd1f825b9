import type { BatchBody } from '../api/classification/batch-routes.js';
import type {
  BatchView,
  ClassificationPage,
  ClassificationView,
  ClassifyBody,
  ModelList,
} from '../api/classification/schemas.js';
import type { ReviewSignal } from '../workflows/classification/signals.js';
import { type CallOptions, type Connection, withQuery } from './connection.js';

const pathOf = (id: string): string => `/api/classifications/${encodeURIComponent(id)}`;

export class Classifications {
  constructor(private readonly connection: Connection) {}

  classify(request: ClassifyBody, options?: CallOptions): Promise<ClassificationView> {
    return this.connection.json('POST', '/api/analyze/classify-variant', request, options);
  }

  classifyBatch(request: BatchBody, options?: CallOptions): Promise<BatchView> {
    return this.connection.json('POST', '/api/analyze/classify-variants', request, options);
  }

  list(
    query?: { job_id?: string; limit?: number; cursor?: string },
    options?: CallOptions,
  ): Promise<ClassificationPage> {
    return this.connection.json('GET', withQuery('/api/classifications', query), undefined, options);
  }

  get(id: string, options?: CallOptions): Promise<ClassificationView> {
    return this.connection.json('GET', pathOf(id), undefined, options);
  }

  /** The reviewer is the key's holder. */
  review(
    id: string,
    review: Omit<ReviewSignal, 'reviewer'>,
    options?: CallOptions,
  ): Promise<ClassificationView> {
    return this.connection.json('POST', `${pathOf(id)}/review`, review, options);
  }

  delete(id: string, options?: CallOptions): Promise<void> {
    return this.connection.json('DELETE', pathOf(id), undefined, options);
  }

  models(options?: CallOptions): Promise<ModelList> {
    return this.connection.json('GET', '/api/models', undefined, options);
  }
}

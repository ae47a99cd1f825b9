import type { FilterParameters } from '../api/variants/filter-query.js';
import type { Facets, VariantDetail, VariantPage } from '../api/variants/schemas.js';
import type { SvReviewBody, SvReviews, SvVerdictList } from '../api/reviews/structural-schemas.js';
import { type CallOptions, type Connection, withQuery } from './connection.js';
import { jobPath } from './jobs.js';

export type Variant = VariantPage['variants'][number];

/** The filters of `GET /jobs/{id}/variants`. A region is text, such as `17:43044295-43125483`. */
export type VariantFilter = Omit<FilterParameters, 'region'> & { region?: string[] };

type Sorted = VariantFilter & { sort?: string };

const LARGEST_PAGE = 1000;

export class Variants {
  constructor(private readonly connection: Connection) {}

  list(
    jobId: string,
    query?: Sorted & { limit?: number; cursor?: string },
    options?: CallOptions,
  ): Promise<VariantPage> {
    return this.connection.json('GET', withQuery(`${jobPath(jobId)}/variants`, query), undefined, options);
  }

  /** Every matching row, page after page. */
  async *all(jobId: string, query?: Sorted, options?: CallOptions): AsyncGenerator<Variant> {
    let cursor: string | undefined;
    do {
      const page = await this.list(jobId, { ...query, limit: LARGEST_PAGE, cursor }, options);
      yield* page.variants;
      cursor = page.next_cursor ?? undefined;
    } while (cursor !== undefined);
  }

  facets(jobId: string, filter?: VariantFilter, options?: CallOptions): Promise<Facets> {
    return this.connection.json(
      'GET',
      withQuery(`${jobPath(jobId)}/variants/facets`, filter),
      undefined,
      options,
    );
  }

  detail(jobId: string, rowId: number, options?: CallOptions): Promise<VariantDetail> {
    return this.connection.json('GET', `${jobPath(jobId)}/variants/${rowId}`, undefined, options);
  }

  /** Signs a class for a structural variant. The reviewer is the key's holder. */
  reviewSv(jobId: string, rowId: number, review: SvReviewBody, options?: CallOptions): Promise<SvReviews> {
    return this.connection.json('POST', `${jobPath(jobId)}/variants/${rowId}/sv-reviews`, review, options);
  }

  svReviews(jobId: string, rowId: number, options?: CallOptions): Promise<SvReviews> {
    return this.connection.json('GET', `${jobPath(jobId)}/variants/${rowId}/sv-reviews`, undefined, options);
  }

  svVerdicts(jobId: string, options?: CallOptions): Promise<SvVerdictList> {
    return this.connection.json('GET', `${jobPath(jobId)}/sv-verdicts`, undefined, options);
  }

  /** The response, so that a large export can be streamed. */
  export(
    jobId: string,
    query: Sorted & { format: 'vcf' | 'tsv' | 'csv' | 'parquet'; columns?: string[] },
    options?: CallOptions,
  ): Promise<Response> {
    return this.connection.fetch(withQuery(`${jobPath(jobId)}/variants/export`, query), {}, options);
  }
}

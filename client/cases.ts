import type { Candidates } from '../api/cases/candidate-routes.js';
import type { NoteBody, NoteView } from '../api/cases/note-routes.js';
import type { CaseChangesBody, CasePage, CaseView, JobLinkBody, NewCaseBody } from '../api/cases/schemas.js';
import type { VariantPage } from '../api/variants/schemas.js';
import { type CallOptions, type Connection, withQuery } from './connection.js';
import type { Variant, VariantFilter } from './variants.js';

export const casePath = (id: string): string => `/cases/${encodeURIComponent(id)}`;

export type CaseQuery = {
  q?: string;
  status?: CaseView['status'];
  assignee?: string;
  limit?: number;
  cursor?: string;
};

export type CaseVariantPage = Omit<VariantPage, 'variants'> & { variants: (Variant & { job_id: string })[] };

export class Cases {
  constructor(private readonly connection: Connection) {}

  create(request: NewCaseBody, options?: CallOptions): Promise<CaseView> {
    return this.connection.json('POST', '/cases', request, options);
  }

  list(query?: CaseQuery, options?: CallOptions): Promise<CasePage> {
    return this.connection.json('GET', withQuery('/cases', query), undefined, options);
  }

  get(id: string, options?: CallOptions): Promise<CaseView> {
    return this.connection.json('GET', casePath(id), undefined, options);
  }

  update(id: string, changes: CaseChangesBody, options?: CallOptions): Promise<CaseView> {
    return this.connection.json('PATCH', casePath(id), changes, options);
  }

  /** Erases the case with its verdicts, its reports and its jobs. It needs an admin key. */
  erase(id: string, options?: CallOptions): Promise<void> {
    return this.connection.json('DELETE', casePath(id), undefined, options);
  }

  linkJob(id: string, link: JobLinkBody, options?: CallOptions): Promise<CaseView> {
    return this.connection.json('POST', `${casePath(id)}/jobs`, link, options);
  }

  variants(
    id: string,
    query?: VariantFilter & { sort?: string; limit?: number; cursor?: string },
    options?: CallOptions,
  ): Promise<CaseVariantPage> {
    return this.connection.json('GET', withQuery(`${casePath(id)}/variants`, query), undefined, options);
  }

  candidates(
    id: string,
    query?: VariantFilter & { phenotype?: string[]; limit?: number },
    options?: CallOptions,
  ): Promise<Candidates> {
    return this.connection.json('GET', withQuery(`${casePath(id)}/candidates`, query), undefined, options);
  }

  notes(id: string, options?: CallOptions): Promise<{ notes: NoteView[] }> {
    return this.connection.json('GET', `${casePath(id)}/notes`, undefined, options);
  }

  addNote(id: string, note: NoteBody, options?: CallOptions): Promise<NoteView> {
    return this.connection.json('POST', `${casePath(id)}/notes`, note, options);
  }

  removeNote(id: string, noteId: string, options?: CallOptions): Promise<void> {
    return this.connection.json(
      'DELETE',
      `${casePath(id)}/notes/${encodeURIComponent(noteId)}`,
      undefined,
      options,
    );
  }

  unlinkJob(id: string, jobId: string, options?: CallOptions): Promise<CaseView> {
    return this.connection.json(
      'DELETE',
      `${casePath(id)}/jobs/${encodeURIComponent(jobId)}`,
      undefined,
      options,
    );
  }
}

import type { Request, Response } from 'express';
import type { z } from 'zod';
import type { Services } from '../../runtime/services.js';
import type { Caller } from '../../storage/accounts/key-store.js';
import type { Digest } from '../../storage/blobs/transfers.js';

/** A JSON answer. */
export interface Reply {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

/** A file of a multipart request, already in the blob store as an input of the job `newId`. */
export interface UploadedFile extends Digest {
  field: string;
  fileName: string;
  blobKey: string;
  /** Its first 64 KiB. */
  head: Buffer;
}

export interface RouteContext<Params = unknown, Query = unknown, Body = unknown> {
  services: Services;
  caller: Caller;
  params: Params;
  query: Query;
  body: Body;
  files: UploadedFile[];
  /** The id to give to what this request makes. */
  newId: string;
  /** Fires when the client goes away. */
  signal: AbortSignal;
  request: Request;
  response: Response;
}

export interface Uploads {
  /** File fields by name, each with its description. `_N_` in a name stands for a number from 1. */
  fields: Record<string, string>;
  maxFiles: number;
  /** For a file that is read whole. Default: the limit of a job's upload. */
  maxFileBytes?: number;
  /** The `field` that a file gets when `earlier` ones came under its name. Without this, a repeat is refused. */
  fieldOfRepeat?(name: string, earlier: number): string;
  /** Refuses the request, by throwing, before any of its body is read. */
  before?(context: Pick<RouteContext, 'services' | 'caller'>): void | Promise<void>;
}

/** A schema for JSON, the media type of anything else, or null for no body. */
export type ReplyShape = z.ZodType | string | null;

export interface RouteSpec<Params = unknown, Query = unknown, Body = unknown> {
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  path: string;
  tag: string;
  summary: string;
  description?: string;
  /** Needs no key. Its handler gets no `caller`. */
  open?: boolean;
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  /** The JSON body or, with `uploads`, the form's text fields. */
  body?: z.ZodType<Body>;
  uploads?: Uploads;
  replies: Record<number, ReplyShape>;
  /** The action to write to the audit log. Its subject is `params.id`, or else `newId`. */
  audit?: string;
  /** It records a signature, so an `Idempotency-Key` repeats only for the same holder. */
  signs?: boolean;
  /** Its answer holds a key or a patient's notes, so it is never stored for an `Idempotency-Key`. */
  secret?: boolean;
  /** After a crash between doing the work and answering: the answer for `earlierId`, if that was made. */
  recover?(context: RouteContext<Params, Query, Body>, earlierId: string): Promise<Reply | null>;
}

export interface Route<Params = unknown, Query = unknown, Body = unknown> extends RouteSpec<
  Params,
  Query,
  Body
> {
  /** Returns the answer, or nothing if it wrote `response` itself. */
  handle(context: RouteContext<Params, Query, Body>): Promise<Reply | void>;
}

/** One declaration gives a route its validation, its types and its place in the OpenAPI document. */
export function route<Params = undefined, Query = undefined, Body = undefined>(
  spec: RouteSpec<Params, Query, Body>,
  handle: Route<Params, Query, Body>['handle'],
): Route {
  return { ...spec, handle } as Route;
}

export function takesIdempotencyKey({ method, open, secret }: Route): boolean {
  return method === 'post' && !open && !secret;
}

export function ok(body: unknown): Reply {
  return { status: 200, body };
}

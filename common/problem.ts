/** Every stable error code, with the HTTP status that it has when it answers a request. */
export const PROBLEM_STATUS = {
  invalid_request: 400,
  url_not_allowed: 400,
  unauthorized: 401,
  tier_required: 403,
  reviewer_required: 403,
  admin_required: 403,
  sign_in_refused: 403,
  not_found: 404,
  conflict: 409,
  reference_not_installed: 409,
  too_large: 413,
  quota_exceeded: 413,
  unsupported_format: 415,
  range_not_satisfiable: 416,
  invalid_file: 422,
  truncated_file: 422,
  assembly_mismatch: 422,
  no_variant_columns: 422,
  invalid_reads: 422,
  invalid_intervals: 422,
  invalid_reference_source: 422,
  invalid_variant: 422,
  ambiguous_variant: 422,
  unsupported_variant: 422,
  variant_not_found: 422,
  ref_mismatch: 422,
  unknown_contig: 422,
  unknown_transcript: 422,
  no_sequence: 422,
  download_failed: 422,
  rate_limited: 429,
  internal_error: 500,
  data_damaged: 500,
  program_failed: 500,
  workflow_ended: 500,
  invalid_configuration: 500,
  program_missing: 503,
  unavailable: 503,
  disk_full: 507,
} as const;

export type ProblemCode = keyof typeof PROBLEM_STATUS;

export interface FieldError {
  field: string;
  message: string;
}

/** A problem as plain data, to cross a thread or be stored. */
export interface ProblemData {
  code: ProblemCode;
  /** Names the cause and the cure. */
  detail: string;
  /** The 1-based line of the file at fault. */
  line?: number;
  errors?: FieldError[];
  /** Further members of the problem document, such as `candidates`. */
  extensions?: Record<string, unknown>;
  retryAfterSeconds?: number;
}

/** An error that a user can act on. Only `unavailable` and `rate_limited` are worth retrying. */
export class Problem extends Error {
  readonly data: ProblemData;

  constructor(
    code: ProblemCode,
    detail: string,
    more: Omit<ProblemData, 'code' | 'detail'> & ErrorOptions = {},
  ) {
    const { cause, ...fields } = more;
    super(detail, cause === undefined ? undefined : { cause });
    this.name = 'Problem';
    this.data = { code, detail, ...fields };
  }

  static fromData({ code, detail, ...fields }: ProblemData): Problem {
    return new Problem(code, detail, fields);
  }

  get code(): ProblemCode {
    return this.data.code;
  }

  get retryable(): boolean {
    return this.code === 'unavailable' || this.code === 'rate_limited';
  }
}

export function invalidField(field: string, message: string): Problem {
  return new Problem('invalid_request', `${field}: ${message}`, { errors: [{ field, message }] });
}

/** The RFC 9457 document that the gateway and the command line both print. */
export function problemDocument({
  code,
  detail,
  line,
  errors,
  extensions,
}: ProblemData): Record<string, unknown> {
  return {
    type: `urn:varloom:problem:${code}`,
    title: code.replaceAll('_', ' '),
    status: PROBLEM_STATUS[code],
    code,
    detail,
    errors: errors ?? [],
    ...(line === undefined ? {} : { line }),
    ...extensions,
  };
}

export const DISK_FULL: ProblemData = {
  code: 'disk_full',
  detail: 'The disk is full. Free some space, then try again.',
};

/** The problem that an error stands for, or null where it is a fault of ours or an outage. */
export function asProblem(error: unknown): Problem | null {
  if (error instanceof Problem) return error;
  if (!(error instanceof Error)) return null;
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOSPC' || code === 'EDQUOT' || /no space left on device/i.test(error.message)) {
    return new Problem(DISK_FULL.code, DISK_FULL.detail, { cause: error });
  }
  return null;
}

/** Whether the error says that something is wrong with the input, and not with the service or its stored data. */
export function isInputProblem(error: unknown): error is Problem {
  return error instanceof Problem && PROBLEM_STATUS[error.code] < 500;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

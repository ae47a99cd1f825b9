const NETWORK_CODES =
  /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN)$/;
/** Connection faults, shutdowns, too many connections, and transactions that lost a race. */
const POSTGRES_CODES = /^(08...|57P0.|53300|40001|40P01)$/;
const POSTGRES_MESSAGES =
  /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered a conn)/;
/** gRPC's DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED and UNAVAILABLE. */
const GRPC_CODES = [4, 8, 14];

/** Whether an error says that PostgreSQL, Temporal or the blob store is away, and so may pass by itself. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code, $metadata } = error as { code?: unknown; $metadata?: { httpStatusCode?: number } };
  return (
    (typeof code === 'string' && (NETWORK_CODES.test(code) || POSTGRES_CODES.test(code))) ||
    (typeof code === 'number' && GRPC_CODES.includes(code)) ||
    ($metadata?.httpStatusCode ?? 0) >= 500 ||
    error.name === 'TimeoutError' ||
    POSTGRES_MESSAGES.test(error.message) ||
    isOutage(error.cause)
  );
}

import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { AcceptedJob } from '../../api/jobs/schemas.js';
import { VarloomError } from '../../client/connection.js';
import { useSession } from '../app/session.js';
import { fileSize } from '../ui/format.js';

interface Upload {
  send(
    path: string,
    fields: Record<string, string | boolean | File | File[] | undefined>,
  ): Promise<AcceptedJob>;
  /** The progress bar, while files are on their way. */
  progress: ReactNode;
}

function answerOf(request: XMLHttpRequest): AcceptedJob {
  if (request.status === 202) return request.response;
  if (request.response?.code) throw new VarloomError(request.response);
  throw new Error(
    request.status === 0
      ? 'the upload was stopped before its end.'
      : `the server answered ${request.status}.`,
  );
}

/** It uses XMLHttpRequest, since `fetch` does not tell how much has been sent. */
export function useUpload(): Upload {
  const { apiKey } = useSession();
  const [sent, setSent] = useState<{ loaded: number; total: number } | null>(null);
  const current = useRef<XMLHttpRequest>(null);
  const stop = (): void => current.current?.abort();
  useEffect(() => stop, []);

  const send: Upload['send'] = async (path, fields) => {
    const form = new FormData();
    for (const [name, values] of Object.entries(fields)) {
      for (const value of [values].flat())
        if (value) form.append(name, value instanceof File ? value : String(value));
    }
    const request = (current.current = new XMLHttpRequest());
    request.open('POST', path);
    request.responseType = 'json';
    request.setRequestHeader('Authorization', `Bearer ${apiKey}`);
    request.upload.onprogress = ({ loaded, total }) => setSent({ loaded, total });
    await new Promise((resolve) => {
      request.onloadend = resolve;
      request.send(form);
    });
    setSent(null);
    return answerOf(request);
  };

  const progress = sent && (
    <>
      <progress value={sent.loaded} max={sent.total} aria-label="Upload" />
      <span className="muted">
        {fileSize(sent.loaded)} of {fileSize(sent.total)}. Stay on this page until it is sent.
      </span>
      <button type="button" onClick={stop}>
        Stop
      </button>
    </>
  );
  return { send, progress };
}
